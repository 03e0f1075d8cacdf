"""A season adds up a group's closed contests."""

import pytest

from tests.play.sets.club import HOMEWORK


@pytest.fixture
def path(club):
    """Three closed contests. Ben missed the second, and Cy played only that one."""
    ada, ben, cy = (club.member(name) for name in ("Ada", "Ben", "Cy"))
    for solved in [{ada: 1, ben: 2}, {ada: 2, cy: 2}, {ada: 1, ben: 2}]:
        contest = club.set()
        for who, number in solved.items():
            club.solve(who, contest, number, seconds=30)
        club.close(contest)
    club.solve(cy, homework := club.set(HOMEWORK), 1, seconds=30)
    club.close(homework)
    club.solve(cy, club.set(), 2, seconds=30)  # this one is still open
    return f"/groups/{club.group.code}/season/"


def table(club, path):
    rows = club.owner.get(path).context["rows"]
    return [(standing.place, person.name, standing.total) for standing, person, _ in rows]


def test_the_worst_results_are_dropped_but_never_the_best(club, path):
    assert table(club, path) == [(1, "Ada", 40), (1, "Ben", 40), (3, "Cy", 20)]
    club.owner.post(path, {"dropped": 1})
    assert table(club, path) == [(1, "Ben", 40), (2, "Ada", 30), (3, "Cy", 20)]
    club.owner.post(path, {"dropped": 20})
    assert [total for *_, total in table(club, path)] == [20, 20, 20]
    assert "greater than or equal to 0" in club.owner.post(path, {"dropped": -1}).text


def test_a_new_season_takes_the_contests_that_close_after_it_starts(club, path):
    before = table(club, path)
    for _press in range(2):
        club.owner.post(f"{path}1/", {"next": ""})
    club.skip(days=7)
    assert table(club, path) == table(club, f"{path}2/") == [(1, "Cy", 20)]
    assert table(club, f"{path}1/") == before
    assert club.owner.get(f"{path}3/").status_code == 404
