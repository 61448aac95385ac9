"""Winnability search, and the win probability of random play."""
