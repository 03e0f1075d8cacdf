"""A group's pages. Whoever may not see one gets a 404, as for a group that does not exist."""
