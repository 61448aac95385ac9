"""All the SQL: the player's one SQLite file, its formats, backups, and recovery from faults."""
