"""Classes and clubs: their members, rosters, login cards and pages."""
