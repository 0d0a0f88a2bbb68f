"""What a text rules out: "don't use the bed", "without sitting", "anywhere but the sofa"."""

import re
from collections.abc import Sequence

from .clauses import Clause, verbs_in
from .referents import Referents, colour_of

_NEGATION = re.compile(
    r"\b(?:(?P<forbids>don't|do not|that (?:is not|isn't)|that's not|(?:does|should|must)(?:n't| not)|never|without|"
    r"avoid\w*|instead of|rather than|except|other than|apart from|(?:any|every)\w+ but|(?:stay|keep)\w* (?:away from|"
    r"off|clear of|out of)|ignor\w+|skip(?= the)|^not|^no|with no|not(?= (?:on|in|to|the)\b))|\w+n't|cannot|not|"
    r"no(?= longer| more)|unable to|too \w+ to(?! the))\b"
)
_OPTIONAL = ("sit", "lie", "carry", "reach", "use")  # every story needs the other skills


def affirmed(clauses: Sequence[Clause], referents: Referents) -> tuple[list[Clause], list[str]]:
    """The clauses without what they deny, and the names and skills that are to be avoided."""
    kept, avoid, forbidding, verb = [], [], False, ""
    for clause in clauses:
        text, denied, verbs = clause.text, "", [match for match, _ in verbs_in(clause.text)]
        if negation := _NEGATION.search(text):
            text, denied, forbidding = (
                text[: negation.start()].strip(),
                text[negation.end() :],
                bool(negation["forbids"]),
            )
            verb = next((match[0] for match in verbs if match.start() > negation.start()), "")
            later = [match.start() for match in verbs if match.start() > negation.end() + 1]
            if later and not text and negation[0] in ("without", "instead of", "rather than"):  # with no comma after it
                text, denied = clause.text[later[-1] :], clause.text[negation.end() : later[-1]]
        elif forbidding and not verbs and re.match("the |or ", text):
            text, denied = "", text  # "don't touch the lamp and the shelf"
        else:  # "don't sit on the sofa, but on the stool"
            text, forbidding = (
                f"{verb} {text}" if verb and forbidding and re.match("(?:on|in|to) ", text) else text,
                False,
            )
        if forbidding:
            avoid += _ruled_out(denied, referents)
        kept += [clause._replace(text=text)] * bool(text)
    return kept, list(dict.fromkeys(avoid))


def _ruled_out(denied: str, referents: Referents) -> list[str]:
    """ "The chair" is every chair, and "the left chair" is one."""
    names = [
        thing["name"]
        for mention in referents.related(denied, referents.mentions(denied))
        for thing in (mention.things[:1] if mention.particular else mention.things)
    ]
    if not names and (room := referents.room_in(denied)):
        names = [thing["name"] for thing in referents.inside(room, referents.things)]
    names = names or [thing["name"] for thing in referents.things if colour_of(thing) == denied.strip()]
    return names or [verb.skill for _, verb in verbs_in(denied) if verb.skill in _OPTIONAL]
