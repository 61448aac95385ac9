"""The bundled deals, puzzles and lessons, and the scripts that generate them."""
