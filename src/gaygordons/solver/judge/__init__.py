"""Verdicts on moves and games: solutions, hints, causes, reviews and analysis."""
