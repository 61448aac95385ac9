"""The terminal front ends: a full-screen app and a line-oriented prompt."""
