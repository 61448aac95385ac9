"""Batch solving of numbered deals, in plain Python or compiled with Numba."""
