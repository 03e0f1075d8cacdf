"""The pages of one room: its game, its projector and its results."""
