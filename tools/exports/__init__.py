"""Takes in other programs' formats."""

from .files import FORMATS, export

__all__ = ["FORMATS", "export"]
