"""The data that front ends draw, and the formatting that they share."""
