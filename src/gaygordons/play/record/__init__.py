"""Statistics, grade progression and sharing."""
