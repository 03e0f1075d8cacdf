"""Homework and contests: a set of puzzles with a window, for a group or for the whole site."""
