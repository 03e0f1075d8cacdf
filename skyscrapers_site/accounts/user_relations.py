"""Every kind of row that points at a user. Merging and export read this list, deletion follows
each relation's `on_delete`, and a test fails for a relation that is missing here."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from skyscrapers_site.accounts.models import User


@dataclass(frozen=True)
class UserRelation:
    path: str  # the foreign key, as app.Model.field
    heading: str  # the key under which the download lists these rows
    columns: str  # the columns that the download gives, with spaces between them
    # A merge moves a guest's row to the account, unless the account has a row with the same values
    # in these columns. None means that no row moves: a guest has none, or they are rebuilt.
    unique_by: tuple[str, ...] | None = None
    where: dict[str, Any] | None = None  # a filter, if the heading lists only some of the rows

    @property
    def field(self) -> str:
        return self.path.rpartition(".")[2]

    def rows_of(self, user: User) -> QuerySet[Any]:
        model = apps.get_model(self.path.rpartition(".")[0])
        rows: QuerySet[Any] = model._base_manager.filter(**{self.field: user})
        return rows.filter(**self.where or {})


USER_RELATIONS = [
    UserRelation("play.Member.user", "rooms", "room__code seat nickname kicked seen_at", ("room",)),
    UserRelation(
        "play.Solve.user",
        "solves",
        "game__room__code game__number mode variant size level time hints paused dealt "
        "first_sight place finished_at status suspicion challenge__key",
        ("game",),
    ),
    UserRelation(
        "play.Attempt.user",
        "daily_attempts",
        "daily__day daily__slot game__room__code",
        where={"daily__isnull": False},  # the download has always had this heading
    ),
    UserRelation("play.Attempt.user", "attempts", "context game__room__code", ("context",)),
    UserRelation(
        "play.Entry.user", "set_entries", "set__title started_at solved points bonus time"
    ),
    UserRelation("play.SetPuzzle.setter", "puzzles_put_in_sets", "set__title title points"),
    UserRelation("play.RatingChange.user", "ratings", "game__room__code at place left mu sigma"),
    UserRelation("play.Teammate.user", "teams", "team"),
    # Without the real name, which whoever finds a card would learn. An owner's download has it.
    UserRelation("play.Membership.user", "classes_and_clubs", "group__name is_owner joined_at"),
    UserRelation("play.LoginCode.user", "login_cards", "made_at"),
    UserRelation(
        "play.OwnPuzzle.setter",
        "own_puzzles",
        "key title created_at offer credit reply puzzle__size puzzle__variant puzzle__rules "
        "puzzle__clues puzzle__givens",
    ),
    UserRelation(
        "play.BeautyRating.user", "beauty_ratings", "own_puzzle__key stars", ("own_puzzle",)
    ),
    UserRelation("puzzles.Sighting.user", "puzzles_seen", "fingerprint", ("fingerprint",)),
    UserRelation("puzzles.Vote.user", "votes", "puzzle__fingerprint felt", ("puzzle",)),
    UserRelation("puzzles.Change.user", "puzzle_changes", "puzzle__id at note"),
    UserRelation("puzzles.Job.user", "jobs", "kind name created_at"),
    UserRelation("account.EmailAddress.user", "email_addresses", "email verified primary"),
    UserRelation("socialaccount.SocialAccount.user", "providers", "uid date_joined last_login"),
    UserRelation("accounts.User_groups.user", "groups", "group__name"),
    UserRelation("accounts.User_user_permissions.user", "permissions", "permission__codename"),
    UserRelation(
        "admin.LogEntry.user", "admin_actions", "action_time content_type__model action_flag"
    ),
]
