"""A lesson in a practice room, a race of teams, and a teacher who watches a race."""

import csv
import itertools
import re

from playwright.sync_api import expect

from play import rooms
from play.classroom.tasks import tally_techniques
from play.game import commands as c
from play.game.modes import Mode
from play.models import Group, Seat, Solve
from play.models.users import User
from play.rooms.deals import deal_of
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import assert_light
from tests.browser.pages import enter, expect_solved
from tests.browser.room import MARKUP, WIDEST, Member, assert_fits
from tests.play.classroom.kit import earlier


def follow(member, link):
    with member.page.context.expect_page() as opened:
        member.page.get_by_role("link", name=link).first.click()
    return opened.value


def told(member):
    return member.page.locator("#game").get_by_text("The host can see your board")


def tile(page, name):
    return page.locator(".tiles > li").filter(has=page.get_by_role("heading", name=name))


def click(page, *buttons):
    for name in buttons:
        page.get_by_role("button", name=name, exact=True).click()


def results(page, code):
    return list(csv.DictReader(page.request.get(f"/g/{code}/results.csv").text().splitlines()))


def test_a_practice_has_hints_latecomers_and_nobody_who_did_not_finish(site, visitor):
    samples.stored()
    teacher = Member(visitor(site))
    teacher.page.goto("/")
    teacher.page.get_by_role("link", name="With a class").click()
    assert_accessible(teacher.page)
    teacher.press("Start practice")
    teacher.page.wait_for_url("**/g/*/")
    teacher.code = teacher.saved().page.url.split("/")[-2]
    room = f"/g/{teacher.code}/"
    ann = Member(visitor(site, phone=True), phone=True).visit(room).rename("Ann")
    expect(teacher.stage).to_contain_text("1 player")
    expect(ann.page.locator("[data-clue]")).to_have_count(0)
    assert_accessible(teacher.page)
    wall = follow(teacher, "Projector view")

    teacher.press("Start")
    ann.press("Hint")
    expect(ann.coach).to_have_attribute("data-tone", "hint")
    expect(ann.page.locator("#clock")).to_be_hidden()
    expect(told(ann)).to_be_hidden()
    assert_light(ann.page)

    bo = Member(visitor(site)).visit(room).rename("Bo")
    bo.solve()
    expect_solved(bo.page)
    assert ann.grid() != bo.grid()
    for page in (teacher.stage, wall):
        expect(page.get_by_text("1 of 2 has solved it")).to_be_visible()
    assert_accessible(bo.page)
    assert_accessible(wall)

    teacher.page.get_by_role("link", name="Live view").click()
    expect(told(ann)).to_be_visible()
    expect(tile(teacher.page, "Ann")).to_contain_text("1 hint")
    expect(tile(teacher.page, "Bo")).to_contain_text("Solved")
    assert_accessible(ann.page)
    assert_fits(ann.page)

    click(teacher.page, "End the practice", "Yes, end it")
    expect(ann.headline).to_have_text("The practice is over")
    outcomes = {row["name"]: row["outcome"] for row in results(teacher.page, teacher.code)}
    assert outcomes == {"Bo": "finished", "Ann": "practised"}
    ann.tap(ann.stage.get_by_role("link", name="Review"))
    expect(ann.page.get_by_role("heading", name="Your solve")).to_be_visible()
    expect(ann.page.locator("main")).not_to_contain_text(re.compile(r"\bBo\b|Unfinished"))

    samples.stored()
    click(teacher.page, "Next puzzle")
    expect(tile(teacher.page, "Bo")).to_contain_text("Moving")
    expect(bo.key(1)).to_be_visible()


def test_teams_share_boards_and_cursors_and_race_each_other(site, visitor, bot):
    made = samples.fresh()
    blanks = samples.blanks(made)
    teacher = Member(visitor(site)).open(samples.text_of(made), "teams")
    room = f"/g/{teacher.code}/"
    ann = Member(visitor(site)).visit(room).rename("Ann")
    bo = Member(visitor(site, phone=True), phone=True).visit(room).rename(WIDEST)
    cy, di = (bot(site).join(teacher.code) for _ in range(2))
    cy.ask("rename", name="Cy")
    di.ask("rename", name=MARKUP)

    teacher.page.get_by_label("Number of teams").select_option("3")
    expect(teacher.page.get_by_label("Team of Cy")).to_have_value("3")
    teacher.page.get_by_label("Team of Cy").select_option("2")
    expect(teacher.page.get_by_label("Team of Cy")).to_be_focused()
    mine = bo.stage.locator(".teams > [data-you]")
    expect(mine.locator("h3, bdi")).to_have_text(["Team 2, your team", "Cy", WIDEST])
    expect(bo.page.get_by_label("Team of Cy")).to_be_hidden()
    assert_accessible(teacher.page)
    assert_fits(bo.page)
    wall = follow(teacher, "Projector view")

    teacher.press("Start")
    for mate in (cy, di):
        mate.until_phase("playing")
        mate.send("cursor", cell=0)
    cy.fill(blanks[:3])
    expect(ann.page.locator(".cursor")).to_have_text([MARKUP])
    expect(bo.page.locator(".cursor")).to_have_text(["Cy"])
    field = [f"Team 23/{len(blanks)}", f"Team 10/{len(blanks)}"]
    expect(ann.scores("Cells filled")).to_have_text(field)
    expect(wall.get_by_role("list", name="Racers").get_by_role("listitem")).to_have_text(field)
    assert ann.grid() != bo.grid()
    assert_light(bo.page)
    assert_accessible(ann.page)

    teacher.page.get_by_role("link", name="Live view").click()
    expect(tile(teacher.page, "Team 2")).to_contain_text("Cy")
    assert_accessible(teacher.page)
    teacher.page.get_by_label("Team of Ann").select_option("2")
    expect(ann.page.locator("#board [data-author]")).to_have_count(3)
    enter(ann.page, blanks[3:], 4)
    expect_solved(bo.page)
    expect(bo.headline).to_have_text("Your team’s place: 1 of 2")
    di.fill(blanks)
    expect(wall.get_by_role("heading", name="Team 2 wins")).to_be_visible()
    placed = {row["name"]: (row["team"], row["place"]) for row in results(ann.page, teacher.code)}
    assert placed == {**dict.fromkeys(["Ann", WIDEST, "Cy"], ("2", "1")), MARKUP: ("1", "2")}

    ann.stage.get_by_role("link", name="Replay").click()
    expect(ann.page.locator(".wall a")).to_have_text(["1. Team 2", "2. Team 1"])
    expect(ann.page.locator("#partners li")).to_have_count(3)


def test_a_host_is_asked_before_watching_costs_a_race_its_rating(site, visitor):
    samples.stored()
    host = Member(visitor(site)).start("Start race")
    ann = Member(visitor(site)).visit(f"/g/{host.code}/")
    expect(host.page.get_by_role("link", name="Live view")).to_be_hidden()
    host.page.get_by_label("I am racing").uncheck()
    host.page.get_by_role("link", name="Live view").click()
    expect(host.page.get_by_text("A race that you watch is unrated")).to_be_visible()
    expect(told(ann)).to_be_hidden()

    host.press("Watch the boards")
    expect(told(ann)).to_be_visible()
    host.press("Start")
    expect(host.page.locator(".tiles > li")).to_have_count(1)
    host.press("Stop watching")
    expect(host.page.locator(".tiles > li")).to_have_count(0)
    expect(told(ann)).to_be_hidden()
    ann.solve()
    expect(ann.stage.get_by_text("Unrated: the host")).to_be_visible()
    assert not Solve.objects.get(game__room__code=host.code).is_fair


def test_the_live_view_sums_up_a_class_and_projects_a_position(site, visitor, bot):
    made = samples.fresh(5, "hard")
    blanks, ids = samples.blanks(made), map(str, itertools.count())
    names = [
        "Ann Lee",
        MARKUP,
        "Wolfeschlegelsteinhausenbergerdorff",
        *(f"Di {n}" for n in "abcde"),
    ]
    owner, *pupils = (User.objects.create_user(f"lesson-{n}") for n in range(len(names) + 1))
    group = Group.objects.create(name="7b")
    group.memberships.create(user=owner, is_owner=True)
    for pupil, name in zip(pupils, names, strict=True):
        group.memberships.create(user=pupil, real_name=name)

    def enter_as(pupil, cell, height):
        stream = Seat.objects.get(member__user=pupil).board.stream
        rooms.act(room, pupil, c.Set(cell, height, id=next(ids), board=stream, seen=0))

    with earlier(seconds=90):
        room = rooms.create(owner, Mode.PRACTICE, deal_of(samples.stored(made)), group=group)
        for pupil in pupils:
            rooms.act(room, pupil, c.Join(id=None))
        rooms.act(room, owner, c.Start(id="start"))
        enter_as(pupils[1], blanks[0][0], blanks[0][1] % 5 + 1)
    ann, wrong, *_ = [bot(site).sign_in(pupil.username).join(room.code) for pupil in pupils[:-1]]
    page = visitor(site)
    session = bot(site).sign_in(owner.username).cookies["sessionid"]
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    page.goto(f"/g/{room.code}/live/")

    needs = page.locator(".needs h3")
    expect(needs).to_have_text(["1 holds a wrong height", re.compile(r"^7 need \w")])
    technique = needs.last.inner_text().removeprefix("7 need ")
    expect(tile(page, "Ann Lee")).to_contain_text(re.compile(rf"Stuck 1:\d\d[\s\S]*{technique}"))
    expect(tile(page, MARKUP)).to_contain_text(re.compile(r"Wrong 1:\d\d"))
    expect(tile(page, MARKUP).locator(".failing")).to_have_count(1)
    expect(tile(page, "Di e")).to_contain_text("Gone")
    ann.fill(blanks[:12])
    expect(tile(page, "Ann Lee")).to_contain_text("Moving")
    expect(tile(page, "Ann Lee")).to_contain_text(f"Cells filled: 12 of {len(blanks)}.")
    assert_accessible(page)

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Projector view").click()
    wall = opened.value
    need = page.locator(".needs li").filter(has_text=technique)
    need.get_by_role("button", name="Project").click()
    position = wall.get_by_role("group", name="A position from this room")
    expect(position).to_contain_text(technique)
    expect(position.locator("[data-height]:not([data-height=''], .given)")).to_have_count(0)
    wall.keyboard.press("Enter")
    expect(position).to_contain_text(re.compile(r"2 of \d+"))
    assert_accessible(wall)
    page.locator(".needs li").first.get_by_role("button", name="Project").click()
    expect(position).to_contain_text("Find the mistake")
    for name in (MARKUP, wrong.me["name"]):
        assert name not in wall.locator("body").inner_text()
    click(page, "Take it down")
    expect(position).to_be_hidden()

    need.get_by_role("button", name="Set as homework").dblclick()
    expect(page.get_by_role("status").get_by_role("link")).to_contain_text(technique)
    assert group.sets.get().title == f"Practice: {technique}"

    page.set_viewport_size({"width": 360, "height": 640})
    assert_fits(page)
    click(page, "End the practice", "Yes, end it")
    expect(page.get_by_role("button", name="Next puzzle")).to_be_visible()
    expect(need.get_by_role("button", name="Set as homework")).to_be_visible()
    tally_techniques.call(room.games.get().pk)
    page.goto(group.get_absolute_url())
    expect(page.get_by_role("row", name="Ann Lee")).to_contain_text(re.compile(r"\d+ of \d+"))
    assert_fits(page)
    assert_accessible(page)
