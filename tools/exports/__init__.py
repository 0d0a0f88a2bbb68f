"""Takes in other programs' formats."""
