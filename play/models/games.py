"""Rows that follow a room's events, so that history can be queried without reading the log."""

from django.db import models

from play.models.rooms import Member, Room
from puzzles.models import labels


class Game(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    puzzle = models.ForeignKey("puzzles.Puzzle", models.PROTECT, related_name="games")
    # The puzzle's level when the game began. Regrading the puzzle does not change it.
    level = models.CharField(max_length=8, choices=labels.LEVELS, blank=True)
    dealt = models.BooleanField()  # the server picked the puzzle
    daily = models.BooleanField(default=False)
    context = models.CharField(max_length=32, blank=True)  # its key: see `play.attempts`
    offline = models.BooleanField(default=False)  # stored on a device for later, and timed by it
    against_recording = models.BooleanField(default=False)
    interrupted = models.BooleanField(default=False)  # a race during which the site was down
    watched = models.BooleanField(default=False)  # its host could see every board
    starts_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="one_game_a_number")]

    def __str__(self) -> str:
        return f"{self.room}/{self.number}"

    @property
    def description(self) -> str:
        return self.puzzle.description_at(self.level)


class Board(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="boards")
    stream = models.PositiveIntegerField()  # where its moves are, among the room's events

    def __str__(self) -> str:
        return f"{self.game} board {self.stream}"


class Seat(models.Model):
    """A member's part in one game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="seats")
    board = models.ForeignKey(Board, models.CASCADE, related_name="seats")
    first_sight = models.BooleanField()  # they had not seen the puzzle before, in any orientation
    # The result, once there is one:
    time = models.PositiveBigIntegerField(null=True, blank=True)  # milliseconds, if they finished
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    gave_up = models.BooleanField(default=False)
    cells = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="one_seat_a_game")]
        indexes = [
            models.Index(  # SQLite does not use this index unless it includes `time`
                fields=["member", "time"],
                condition=models.Q(time=None),
                name="unfinished_seats",
            )
        ]

    def __str__(self) -> str:
        return f"{self.member} in {self.game}"
