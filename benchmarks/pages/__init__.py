"""Pages under a crowd, with the requests that a real browser makes."""
