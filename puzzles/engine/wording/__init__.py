"""Steps and hints in words and pictures. Nothing here solves: it only reads a step's data."""
