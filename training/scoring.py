"""Sums up trials."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.stats import binomtest

from ..controller.errors import InputError, unknown
from .quality import jerk, skating
from .trials import HOLDS, Score


def check_skills(skills: list[str] | None) -> list[str]:
    for skill in skills or ():
        if skill not in HOLDS:
            raise InputError(unknown("skill", skill, HOLDS))
    return skills or list(HOLDS)


def rate(passed: list[bool]) -> dict[str, float]:
    """With Wilson's 95% interval."""
    low, high = binomtest(sum(passed), len(passed)).proportion_ci(method="wilson")
    return {"passed": sum(passed), "trials": len(passed), "percent": 100 * sum(passed) / len(passed), "low": 100 * low, "high": 100 * high}


def summarise(scores: Iterable[Score]) -> dict[str, Any]:
    """Skating and jerk are of the skill's own movement: without the walk to it, or the hold that would dilute them."""
    strict, paper, failures = [], [], []
    measures: dict[str, list[float]] = {"contact_error": [], "skating": [], "jerk": []}
    for score in scores:
        strict.append(score.strict)
        paper.append(score.paper)
        if not score.strict:
            failures.append({"seed": score.trial.seed, "why": score.why_not})
            continue
        measures["contact_error"] += [] if score.contact_error is None else [score.contact_error]
        measures["skating"] += skating(score.action).tolist()
        measures["jerk"] += jerk(score.action).tolist()
    means = {name: float(np.mean(values)) if values else None for name, values in measures.items()}
    return {"strict": rate(strict), "paper": rate(paper), **means, "failures": failures}
