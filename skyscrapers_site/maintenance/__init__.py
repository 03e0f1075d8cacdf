"""Maintaining a site's data: backups, and the work that runs on a schedule."""
