"""The admin site, and the groups that work in it. Each app registers its own pages."""
