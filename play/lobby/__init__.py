"""The front page, and starting or joining a game."""
