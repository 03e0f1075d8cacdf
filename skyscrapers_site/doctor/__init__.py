"""`skyscrapers doctor`: whether a running site works, and what to change if not."""
