"""A solve as a link, at which a friend races it later."""
