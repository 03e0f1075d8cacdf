"""Engine work that runs apart from the server, at low priority."""
