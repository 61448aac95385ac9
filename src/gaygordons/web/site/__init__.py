"""The static site: the same page and the same Python, run by Pyodide in the player's browser."""
