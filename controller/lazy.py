"""Lets a package name its public API without importing it until it is used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy_exports(package: str, modules: dict[str, str]) -> Callable[[str], Any]:
    """A module's `__getattr__`, from relative module names and the names that each provides."""
    homes = {name: module for module, names in modules.items() for name in names.split()}

    def export(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(homes[name], package), name)

    return export
