"""Hints, explanations of losses, and the log of help that was given."""
