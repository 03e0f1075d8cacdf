"""The stored puzzles: making and dealing them, the dailies, and who may play what."""
