"""Playing under other rules."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from play.models import Solve
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.pages import expect_solved
from tests.browser.room import Member, assert_fits


def name_of(cell, size):
    return f"r{cell // size + 1}c{cell % size + 1}"


def test_two_friends_solve_a_parks_puzzle_together(site, visitor):
    made = samples.fresh(5, "easy", "parks")
    samples.stored(made)
    ada = Member(visitor(site)).start("Start co-op", size=5, variant="parks")
    bo = Member(visitor(site, phone=True), phone=True).visit(f"/g/{ada.code}/")
    park = made.puzzle.rules.park
    first, second, *_ = (name_of(cell, 5) for cell, h in samples.blanks(made) if h == park)
    expect(bo.page.locator("#rules")).to_have_text(re.compile("^Put 1 to 4 and a park"))
    for part in ("#rules", "#board", "#keypad", "#tools"):
        expect(bo.page.locator(part)).to_be_in_viewport(ratio=0.999)

    ada.tap(ada.cell(first))
    ada.type("Shift+X")
    expect(bo.cell(first)).to_have_accessible_name(re.compile("notes park"))
    ada.type("x")
    expect(bo.cell(first).locator(".height .park")).to_be_visible()
    expect(bo.cell(first)).to_have_accessible_name(re.compile(": park, "))
    bo.tap(bo.cell(second), bo.page.get_by_role("button", name=re.compile("^Park, ")))
    ada.expect_height(second, park)

    lines = made.puzzle.geometry.sightlines
    slot = next(
        slot
        for slot, clue in enumerate(made.puzzle.clues)
        if clue and {first, second} & {name_of(cell, 5) for cell in lines[slot]}
    )
    bo.tap(bo.clue(f"{made.puzzle.geometry.side(slot)}-{slot % 5 + 1}"))
    expect(bo.coach.locator(".skyline .lot .park")).to_be_visible()
    assert_accessible(bo.page)
    assert_fits(bo.page)

    ada.solve()
    expect_solved(bo.page)
    assert {solve.variant for solve in Solve.objects.filter(game__room__code=ada.code)} == {"parks"}


def test_a_sum_race(site, visitor, bot):
    made = samples.fresh(5, "easy", "sum")
    samples.stored(made)
    ada = Member(visitor(site, phone=True), phone=True).start("Start race", size=5, variant="sum")
    rival = bot(site).join(ada.code)
    wall = visitor(site)
    wall.goto(reverse("projector", args=[ada.code]))
    for waiting in (ada.stage, wall.locator("#projector")):
        expect(waiting).to_contain_text("A clue adds up the heights that it sees.")
    ada.press("Start")
    expect(wall.locator("#projector")).to_contain_text("Put 1 to 5 once in each row and column")
    expect(ada.page.locator("#title")).to_have_text("5×5 Sum · Easy")
    expect(ada.page.locator("#rules")).to_contain_text("a clue adds up the heights that it sees")

    slot, clue = max(enumerate(made.puzzle.clues), key=lambda pair: pair[1])
    shown = ada.clue(f"{made.puzzle.geometry.side(slot)}-{slot % 5 + 1}")
    expect(shown).to_have_text(str(clue))
    ada.tap(shown)
    expect(ada.coach).to_contain_text(f"Wants a sum of {clue}, sees")
    rival.until_phase("playing")
    rival.ask("give_up")
    ada.solve()

    expect(ada.stage).to_contain_text("Your place: 1 of 2")
    assert ada.marked(".missed") == ""
    assert Solve.objects.get(game__room__code=ada.code).variant == "sum"


def test_a_childs_first_puzzle_has_every_clue(site, visitor):
    child = Member(visitor(site, phone=True), phone=True)
    child.page.goto("/")
    child.press("For small children: a first puzzle")
    expect(child.page.get_by_role("gridcell")).to_have_count(9)
    expect(child.page.locator(".clue:not(:empty)")).to_have_count(12)
    child.solve()
    expect_solved(child.page)
