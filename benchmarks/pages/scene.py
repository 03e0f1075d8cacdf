"""Run by release 0.1.0's `shell`: 30 players solve today's dailies, and one opens a race.

Its names are that release's. It prints the room's code, and each player's session.
"""

from unittest import mock

from django.test import Client
from play.users import User

from play import clock, rooms
from play.dailies import attempts
from play.game import commands
from play.game.modes import Mode
from play.ranking import upkeep
from puzzles import dailies, stock
from puzzles.models import Daily

dailies.draw_today()
daily = Daily.objects.select_related("puzzle").order_by("puzzle__size").first()
players = [User.objects.create(username=f"player{number}") for number in range(30)]
now = clock.now()
for number, player in enumerate(players):
    room = attempts.start(player, daily)
    for cell, height in enumerate(daily.puzzle.solution_grid):
        if not daily.puzzle.value.givens[cell]:
            now = max(now, clock.now()) + 700 + (cell * 37 + number * 11) % 400
            with mock.patch.object(clock, "now", return_value=now):
                move = commands.Set(id=f"m{cell}", board=1, seen=0, cell=cell, height=height)
                rooms.act(room, player, move)
    now = 0
upkeep.catch_up_fully()
print(rooms.create(players[0], Mode.RACE, stock.DEFAULT).code)
for player in players:
    client = Client()
    client.force_login(player)
    print(client.cookies["sessionid"].value)
