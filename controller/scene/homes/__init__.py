"""Other programs' files of whole homes."""
