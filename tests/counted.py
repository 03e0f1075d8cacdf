"""`play.ranking.api`, once new results have been counted, which a server does in a thread."""

from play.ranking import api, updates


def __getattr__(name):
    function = getattr(api, name)
    updates.catch_up_fully()
    return function
