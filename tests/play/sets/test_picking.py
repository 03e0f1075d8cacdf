"""Where a set's puzzles come from, and the limits on them."""

from django.contrib.auth.models import Group as Audience

from play.models import Attempt, Game, OwnPuzzle, PuzzleSet
from play.sets import bounds, picking
from puzzles import formats
from puzzles.engine import orientations
from puzzles.models import AccessRule, Collection, Embargo, Placement, Puzzle
from tests import samples
from tests.play.sets.club import CONTEST, KIND


def collection_of(count, **fields):
    collection = Collection.objects.create(title=f"Shelf {Collection.objects.count()}", **fields)
    for position in range(count):
        puzzle = samples.stored(samples.fresh(), Puzzle.Status.PUBLISHED, Puzzle.Origin.IMPORTED)
        Placement.objects.create(collection=collection, puzzle=puzzle, position=position)
    return collection


def choose(club, to, collection, which=slice(None)):
    chosen = list(collection.placements.values_list("puzzle", flat=True))[which]
    path = f"/sets/{to.code}/puzzles/collection/{collection.pk}/"
    return club.owner.post(path, {"chosen": chosen, "points": 5})


def paste(club, to, *puzzles):
    text = "\n\n".join(
        each if isinstance(each, str) else formats.write(each, "towers") for each in puzzles
    )
    return club.owner.post(f"/sets/{to.code}/puzzles/", {"text": text})


def test_a_set_takes_puzzles_from_all_four_sources(club):
    draft, collection = club.draft(), collection_of(2)
    own = samples.stored(samples.fresh(), Puzzle.Status.UNLISTED, Puzzle.Origin.EDITED)
    made = OwnPuzzle.objects.create(setter=club.owner.user, puzzle=own, title="Mine")
    club.generate(draft, count=2)
    choose(club, draft, collection)
    paste(club, draft, samples.fresh().puzzle, samples.fresh().puzzle)
    club.owner.post(f"/sets/{draft.code}/puzzles/own/", {"chosen": made.pk})
    assert [(place.puzzle.origin, bool(place.setter)) for place in draft.puzzles.all()] == [
        *[("generated", False)] * 2,
        *[("imported", True)] * 2,
        *[("pasted", True)] * 2,
        ("edited", True),
    ]
    assert Embargo.objects.in_force().count() == 7
    assert club.owner.get(f"/sets/{draft.code}/puzzles/").text.count('class="thumbnail') == 5


def test_a_generated_puzzle_is_one_that_nobody_was_dealt_and_a_round_waits_for_it(club, player):
    player().deal()
    draft, ada = club.draft(clock="round"), club.member("Ada")
    club.generate(draft)
    club.owner.post(f"/sets/{draft.code}/puzzles/", KIND | {"count": 1})
    contest = club.publish(draft)
    assert contest.puzzles.last().puzzle is None
    assert "once all of its puzzles" in club.press_start(ada, contest, 1).text
    assert club.press_start(ada, contest, 2).status_code == 404
    samples.stored(samples.fresh())
    club.skip(seconds=2)
    club.start(ada, contest, 2)


def test_a_bad_paste_names_its_puzzle_adds_none_and_keeps_the_text(club):
    draft, good = club.draft(), samples.fresh().puzzle
    for second, message in [
        ("4:1///////////////", "Puzzle 2: This puzzle has several solutions"),
        ("4:1/2", "Puzzle 2:"),
        (list(orientations(good))[1], "has one of these puzzles already"),
    ]:
        page = paste(club, draft, good, second).text
        assert message in page
        assert formats.write(good, "towers") in page
    assert (draft.puzzles.count(), Embargo.objects.count()) == (0, 0)


def test_an_owner_can_set_a_puzzle_twice_but_nobody_else_can_while_it_is_hidden(club):
    made, collection = samples.fresh().puzzle, collection_of(1)
    drafts = [club.draft() for _ in range(3)]
    for draft in drafts[:2]:
        paste(club, draft, made)
        choose(club, draft, collection)
    club.owner = club.member("Omar", is_owner=True)
    assert "Puzzle 1:" in paste(club, drafts[2], made).text
    assert "set aside or changed" in choose(club, drafts[2], collection).text
    assert [draft.puzzles.count() for draft in drafts] == [2, 2, 0]


def test_groups_cannot_hide_the_starter_path_or_most_of_a_collection(club, monkeypatch):
    monkeypatch.setattr(picking, "MAX_PUZZLES", 2)
    starter, collection = collection_of(1, technique="too-close"), collection_of(6)
    first, second = club.draft(), club.draft()
    assert choose(club, first, starter).status_code == 404
    assert "starter path" in paste(club, first, starter.placements.get().puzzle.value).text
    assert choose(club, first, collection, slice(2)).status_code == 302
    assert "Too much of this" in choose(club, second, collection, slice(2, 4)).text
    assert choose(club, second, collection, slice(2, 3)).status_code == 302


def test_access_rules_hold_for_the_owner_and_for_each_player(club):

    patrons, ada = Audience.objects.create(name="Patrons"), club.member("Ada")
    closed = collection_of(1, audience="group", group=patrons)
    draft = club.draft()
    assert choose(club, draft, closed).status_code == 404
    club.owner.user.groups.add(patrons)
    choose(club, draft, closed)
    assert "Patrons" in club.press_start(ada, club.publish(draft), 1).text

    AccessRule.objects.create(variant="skyscrapers", size=4, audience="group", group=patrons)
    club.owner.user.groups.clear()
    page = club.owner.post(f"/sets/{club.draft().code}/puzzles/", KIND | {"count": 1})
    assert "Patrons" in page.text


def test_the_limits_on_puzzles_and_sets(club):
    draft = club.draft()
    assert "Add a puzzle first" in club.owner.post(f"/sets/{draft.code}/publish/", follow=True).text
    for count, status in [(bounds.MAX_PUZZLES, 302), (1, 200)]:
        response = club.owner.post(f"/sets/{draft.code}/puzzles/", KIND | {"count": count})
        assert response.status_code == status
    assert "at most 20 puzzles" in response.text
    for _ in range(bounds.MAX_UNCLOSED - 1):
        club.draft()
    assert "at most 20 sets" in club.ask(CONTEST).text


def test_deleting_the_group_frees_its_puzzles_and_leaves_players_their_games(club):
    contest, ada = club.set(), club.member("Ada")
    club.solve(ada, contest, 1, seconds=30)
    running = club.start(ada, contest, 2)
    club.group.delete()
    assert [model.objects.count() for model in (PuzzleSet, Embargo, Attempt)] == [0, 0, 0]
    assert ada.get(running.get_absolute_url()).status_code == 200
    ada.solve(running)
    assert Game.objects.filter(solves__user=ada.user).count() == 2
