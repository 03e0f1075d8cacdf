"""A teacher's pages: the live view of a room, and each pupil's techniques over a term."""
