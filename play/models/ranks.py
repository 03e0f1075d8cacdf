"""What the leaderboards are read from. All but `RatingChange` can be rebuilt from the solves."""

from django.conf import settings
from django.db import models

from play.models.games import Game, Seat
from play.models.solves import Solve


class Standing(models.Model):
    """The best that a player, or a team, has done on one leaderboard."""

    TIE_BITS = 39
    DELETED_PLAYER = 0  # takes the place of an id in the holder of a team's standing

    board = models.CharField(max_length=80)
    holder = models.CharField(max_length=320)  # the players' ids, rising, with commas between
    # The high bits hold the score, where less is better, and the low bits hold the moment that it
    # was reached. Because they are one number, the index finds a row's neighbours at once,
    # even among thousands who tie.
    order = models.BigIntegerField()
    # An unlisted standing is seen only by its holder, and displaces nobody.
    listed = models.BooleanField()
    solve = models.ForeignKey(Solve, models.SET_NULL, null=True, related_name="standings")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["holder", "board"], name="one_standing")]
        indexes = [
            models.Index(
                fields=["board", "order", "id"], condition=models.Q(listed=True), name="by_rank"
            )
        ]

    def __str__(self) -> str:
        return f"{self.holder} on {self.board}"

    @property
    def score(self) -> int:
        return self.order >> self.TIE_BITS

    @property
    def players(self) -> list[int]:
        return [int(player) for player in self.holder.split(",")]


class Teammate(models.Model):
    """Finds the teams that a player is in."""

    # There is no foreign key constraint, because checking one would wait for a lock on the user,
    # and the leaderboards' writer must never wait for that.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, db_constraint=False, db_index=False
    )
    team = models.CharField(max_length=320, db_index=True)  # a standing's `holder`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "team"], name="in_a_team_once")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.team}"


class ScoreCount(models.Model):
    """How many listed scores of a leaderboard lie in a range: see `play.ranking.score_counts`."""

    board = models.CharField(max_length=80)
    node = models.PositiveIntegerField()
    count = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "node"], name="one_count_a_node")]

    def __str__(self) -> str:
        return f"{self.board} {self.node}"


class RatingChange(models.Model):
    """What one race did to one racer's rating. A player's latest holds their rating."""

    game = models.ForeignKey(
        Game, models.SET_NULL, null=True, related_name="rating_changes", db_index=False
    )
    seat = models.OneToOneField(Seat, models.SET_NULL, null=True, related_name="rating_change")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="rating_changes",
        db_index=False,
    )
    place = models.PositiveSmallIntegerField()  # orders the rated racers; equal places tie
    left = models.BooleanField()
    at = models.DateTimeField()
    # Null until the race is rated:
    number = models.PositiveIntegerField(null=True)  # among the player's rated races, from 1
    mu_before = models.FloatField(null=True)
    sigma_before = models.FloatField(null=True)
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "user"], name="one_change_a_race"),
            models.UniqueConstraint(fields=["user", "number"], name="one_change_a_number"),
        ]
        indexes = [models.Index(fields=["game"], condition=models.Q(number=None), name="unrated")]

    def __str__(self) -> str:
        return f"{self.user_id} in game {self.game_id}"
