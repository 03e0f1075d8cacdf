from tests.players import player, time  # noqa: F401
