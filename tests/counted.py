"""What a stranger reads once new results have been counted, which a server does in a thread."""

from play.ranking import daily_standing as standings
from play.ranking import history, tables, updates


def after_counting(read):
    def counted(*arguments):
        updates.catch_up_fully()
        return read(*arguments)

    return counted


streak = after_counting(history.streak)
daily_standing = after_counting(standings.daily_standing)
leaderboard = after_counting(tables.read)
public_solves = after_counting(history.page)
rating = after_counting(lambda player: next(iter(history.rating_history(player, 1)), None))
