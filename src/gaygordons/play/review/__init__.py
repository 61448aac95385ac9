"""Review mode: stepping through a played game, and trying variations."""
