"""The sprint: as many puzzles as one player can solve in five minutes."""
