"""The player's stored state: games, attempts, history, the clock and settings."""
