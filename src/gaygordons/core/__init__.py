"""Cards, rules, positions, numbered deals and game text."""
