"""Proofs that a position is lost, and their rendering as text that a player can verify."""
