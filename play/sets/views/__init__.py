"""The pages of sets: playing them, managing them, and their results."""
