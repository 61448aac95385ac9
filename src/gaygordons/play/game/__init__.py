"""The current game: dealing, moves, card selection, pencil marks and URLs."""
