"""Pupils' accounts, which their group's owners download and delete, and they themselves cannot."""
