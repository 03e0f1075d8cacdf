"""A curator's things: their account, puzzles in each condition, and the worker's part."""

import itertools
import re
from dataclasses import replace
from functools import cache

from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group
from django_tasks import TaskContext
from django_tasks_db.models import DBTaskResult

from puzzles import formats
from puzzles.curating import changes, collections
from puzzles.editor.grid_form import fields_of
from puzzles.engine import count_solutions, orientations
from puzzles.engine import puzzle as engine
from puzzles.engine.rules import clues_of
from puzzles.models import Collection, Puzzle
from puzzles.workers.analysis import analyse
from tests import samples
from tests.players import Player
from tests.puzzles.printing.test_book import run

PUZZLES = "/admin/puzzles/puzzle/"
JOBS = "/admin/puzzles/job/"
DAILIES = "/admin/puzzles/daily/"

PAST_THE_LADDER = formats.read_one("6:3////2/////3//3//3//2//3//2/2/2/2/,a2r2o").puzzle
NO_SOLUTION = formats.read_one("4:4////4///////////").puzzle
REGIONS = (0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3)
_numbers = itertools.count(1)


@cache
def ambiguous(size=4):
    """A generated puzzle less its last clues, until it has several solutions."""
    puzzle = samples.fresh(size).puzzle
    for kept in reversed(range(4 * size)):
        puzzle = replace(puzzle, clues=puzzle.clues[:kept] + (0,) * (4 * size - kept))
        if count_solutions(puzzle).count == 2:
            return puzzle
    raise AssertionError


@cache
def under(rules):
    """An easy puzzle with any rules: every clue, and every cell given but the first row's."""
    n = rules.size
    solution = count_solutions(engine.Puzzle.of(rules, [0] * 4 * n, [0] * n * n)).solutions[0]
    return engine.Puzzle.of(rules, clues_of(solution, rules), (0,) * n + solution[n:])


def turned(value):
    return next(other for other in orientations(value) if other != value)


def member(*groups):
    """An account with nothing but what these groups give: no staff flag, no password."""
    user = get_user_model().objects.create_user(f"member{next(_numbers)}")
    user.groups.set(Group.objects.get_or_create(name=name)[0] for name in groups)
    return user


def signed_in(*groups):
    client = Player()
    client.force_login(member(*groups))
    return client


def kept(value=None, status="published", **credits_):
    """A puzzle in the library, by default a fresh 4×4."""
    value = value or samples.fresh().puzzle
    facts, named = changes.solution_columns(analyse(value)), changes.Credits(**credits_)
    origin = Puzzle.Origin.IMPORTED
    return changes.add(
        value, facts, named, origin=origin, status=status, user_id=None, note="Kept."
    )


def collected(title, *puzzles, group=None, **fields):
    if group:
        fields |= {"audience": "group", "group": Group.objects.get_or_create(name=group)[0]}
    collection = Collection.objects.create(title=title, **fields)
    collections.place_all(collection, puzzles, None)
    return collection


def as_form(value, **fields):
    return fields_of(value) | fields


def work(at_most=1000):
    """Do the worker's tasks here, until none is left."""
    for _ in range(at_most):
        if not (task := DBTaskResult.objects.ready().first()):
            return
        task.claim("tests")
        context = [TaskContext(task_result=task.task_result)] if task.task.takes_context else []
        task.task.call(*context, *task.task_result.args)
        task.set_successful(None)


def text_of(pdf):
    return run("pdftotext", "-", "-", data=pdf).decode()


def links_in(pdf):
    return re.findall(r"http\S+", run("pdfinfo", "-url", "-", data=pdf).decode())
