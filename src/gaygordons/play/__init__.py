"""The game logic that every front end shares. It decides all text, marks and buttons.

A front end creates a `Session`, passes it commands, and draws the `View` that it returns.
"""
