"""One module per command. Each defines a Click command with the same name as the module."""
