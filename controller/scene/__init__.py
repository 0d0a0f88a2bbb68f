"""Scenes: their file format, furniture, affordances and routes."""
