"""Parsing and writing of game text, printed tables and URLs."""
