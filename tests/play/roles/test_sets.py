"""Homework and contests, as every role."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from play import attempts
from play.models import OwnPuzzle, PuzzleSet
from play.sets import picking, windows
from play.sets.context import SetContext
from puzzles.models import Puzzle
from puzzles.templatetags.thumbnails import thumbnail
from tests import samples
from tests.play.roles.cast import ACCOUNTS, EVERYONE, MEMBERS, NOBODY, OWNERS
from tests.play.roles.table import Row, check, check_frames, enter
from tests.play.sets.club import CONTEST, KIND, run_worker
from tests.play.sets.test_picking import collection_of

CURATORS = frozenset({"curator"})
PUBLIC = EVERYONE - {"pupil"}
NAMED = ("real name",)


def group(cast):
    return [cast.group.code]


def the_set(cast):
    return [cast.set.code]


def place(cast):
    return [cast.set.code, cast.place.pk]


def collection(cast):
    return [cast.set.code, cast.collection.pk]


def replay(cast):
    return [cast.room.code, 1]


def fields(**given):
    return lambda cast: given


ROWS = [
    Row("sets", EVERYONE, when="open"),
    Row("group-sets", MEMBERS, group, when="open"),
    Row("set-new", CURATORS),
    Row("set-new", CURATORS, post=fields(**CONTEST)),
    Row("group-set-new", OWNERS, group),
    Row("group-set-new", OWNERS, group, fields(**CONTEST)),
    Row("set", OWNERS, the_set, when="draft"),
    *(Row("set", MEMBERS, the_set, when=when) for when in ("coming", "open", "closed")),
    Row("set-start", NOBODY, place, fields(), when="draft"),
    Row("set-start", NOBODY, place, fields(), when="coming"),
    Row("set-start", MEMBERS - {"pupil"}, place, fields(), when="open"),  # who has had their go
    Row("set-start", MEMBERS, place, fields(), when="closed"),
    Row("set-results", OWNERS, the_set, shows=NAMED, when="open"),
    Row("set-results", MEMBERS, the_set, shows=NAMED, when="closed"),
    Row("set-results", OWNERS, the_set, shows=NAMED, when="open homework"),
    Row("set-results", MEMBERS, the_set, shows=NAMED, when="closed homework"),
    Row("set-results-file", OWNERS, the_set, shows=NAMED, when="open"),
    Row("set-results-file", MEMBERS, the_set, shows=NAMED, when="closed"),
    Row("set-results-file", OWNERS, the_set, shows=NAMED, when="closed homework"),
    Row("review", frozenset({"pupil"}), replay, shows=("clues",), when="open"),
    Row("review", MEMBERS, replay, shows=("clues",), when="closed"),
    Row("season", MEMBERS, group, shows=NAMED, when="closed"),
    Row("season", OWNERS, group, fields(dropped=1), when="closed"),
    Row("season", OWNERS, group, fields(next=""), when="closed again"),
    Row("set-edit", OWNERS, the_set, when="open"),
    Row("set-edit", OWNERS, the_set, fields(**CONTEST), when="open"),
    Row("set-publish", OWNERS, the_set, fields(), when="draft"),
    Row("set-close", OWNERS, the_set, when="open"),
    Row("set-close", OWNERS, the_set, fields(), when="open"),
    Row("set-delete", OWNERS, the_set, when="open"),
    Row("set-delete", OWNERS, the_set, fields(), when="open"),
    Row("set-puzzles", OWNERS, the_set, when="coming"),
    Row("set-puzzles", OWNERS, the_set, fields(**KIND, count=1), when="coming"),
    Row("set-puzzle", OWNERS, place, fields(points=5), when="coming"),
    Row("set-from-collection", OWNERS, collection, when="coming"),
    Row("set-from-editor", OWNERS, the_set, when="coming"),
    Row("set-from-editor", OWNERS, the_set, lambda cast: {"chosen": cast.own.pk}, when="coming"),
    Row("set", CURATORS, the_set, when="draft site"),
    Row("set", PUBLIC, the_set, when="open site"),
    Row("set-start", ACCOUNTS - {"pupil", "member"}, place, fields(), when="open site"),
    Row("set-results", CURATORS, the_set, when="open site"),
    Row("set-results", PUBLIC, the_set, when="closed site"),
    Row("set-edit", CURATORS, the_set, fields(**CONTEST), when="open site"),
    Row("set-delete", CURATORS, the_set, fields(), when="open site"),
    Row("review", PUBLIC, replay, when="closed site"),
]


def make_set(cast, when):
    """A set of one generated puzzle, whose clues even the owner has not seen."""
    new = PuzzleSet(title="Friday", kind="contest", clock="puzzle", minutes=10, zone="UTC")
    new.group, new.published = None if "site" in when else cast.group, "draft" not in when
    if "homework" in when:
        new.kind = "homework"
    opens = windows.wall_clock(timezone.now(), "UTC") + timedelta(days="coming" in when)
    windows.set_window(new, opens, opens + timedelta(hours=1))
    new.save()
    puzzle = samples.stored(samples.fresh(), Puzzle.Status.UNLISTED)
    cast.set, cast.place = new, new.puzzles.create(puzzle=puzzle, **KIND)
    picking.hold(cast.place)
    cast.keep("drawing", thumbnail(puzzle.value), NOBODY)
    return puzzle.value.clues


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_routes(cast, time, row):
    clues, solver = make_set(cast, row.when), "member" if "site" in row.when else "pupil"
    cast.keep("clues", json.dumps(clues), {solver})
    cast.collection = collection_of(1)
    own = samples.stored(samples.fresh(), Puzzle.Status.UNLISTED)
    cast.own = OwnPuzzle.objects.create(setter=cast.users["owner"], puzzle=own)
    if cast.set.stage == "open":
        cast.room = cast[solver].solve(attempts.start(cast.users[solver], SetContext(cast.place)))
    if "closed" in row.when:
        time.skip(hours=1)
        run_worker(time.now)
        cast.keep("clues", json.dumps(clues), PUBLIC if "site" in row.when else MEMBERS)
    check(cast, row)


def test_only_its_player_can_enter_a_sets_game(live_cast):
    clues = json.dumps(make_set(live_cast, "open"), separators=",:")
    live_cast.keep("clues", clues, {"pupil"})
    room = attempts.start(live_cast.users["pupil"], SetContext(live_cast.place))
    inside = enter(live_cast, room, {"pupil"})
    assert clues in json.dumps(inside["pupil"].frames, separators=",:")
    check_frames(live_cast)
