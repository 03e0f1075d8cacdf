"""What a page says when a command is late, offline, doubled, or another person's doing."""

import pytest
from playwright.sync_api import expect

from play.models import Game
from tests import samples
from tests.browser.board import Line
from tests.browser.room import Member

P = "5:/3/4///2///3/4/2//3////2///"


@pytest.fixture
def member(site, visitor):
    def arrive(phone=False):
        page = visitor(site, phone)
        member = Member(page, phone)
        member.line, member.notice = Line(page), page.locator("#notice")
        return member

    return arrive


def solo(member):
    member.saved = lambda: super(Member, member).saved()
    return member


def test_late_moves_are_counted_and_told_how_the_game_ended(site, member, bot):
    samples.stored()
    host = bot(site).open(made := samples.sample(), "coop")
    late = member().visit(f"/g/{host.code}/")
    late.line.cut()
    late.enter(r1c1=1, r1c2=2, r1c3=3)
    host.fill(samples.blanks(made))
    host.ask("again")
    late.line.mend()
    expect(late.notice).to_contain_text("3 moves came too late. The puzzle had already been solved")
    expect(late.coach).not_to_contain_text("not playing")


def test_pause_and_resume_need_the_server_and_a_phone_is_warned(member):
    samples.stored()
    player = solo(member(phone=True)).start("Play solo")
    cover = player.page.locator("#cover")
    player.line.cut()
    player.press("Pause")
    expect(player.notice).to_contain_text("That needs the server")
    player.press("Hint")
    expect(player.coach).to_contain_text("That needs the server")
    expect(cover).to_be_hidden()
    player.line.mend()
    expect(player.notice).to_be_hidden()
    expect(player.coach).not_to_contain_text("That needs the server")

    player.press("Pause")
    expect(player.notice).to_contain_text("unranked")
    player.press("Pause anyway")
    expect(cover).to_be_visible()
    player.press("Menu")
    expect(player.page.locator("#rewind")).to_be_hidden()
    player.press("Close")
    player.line.cut()
    player.press("Resume")
    expect(player.notice).to_contain_text("That needs the server")
    expect(cover).to_be_visible()


def test_chat_waits_visibly_and_a_lock_does_not_pretend(member):
    host = member().open(mode="coop")
    host.line.cut()
    host.panel.get_by_text("Host controls").click()
    lock = host.panel.get_by_label("Lock")
    lock.click()
    expect(host.panel).to_contain_text("That needs the server")
    expect(lock).not_to_be_checked()
    host.say("from the tunnel")
    expect(host.chat).to_contain_text("not sent yet")
    host.reload()
    expect(host.chat).to_have_text(
        [f"{host.panel.locator('.people bdi').inner_text()} from the tunnel"]
    )


def test_hints_and_check_fit_the_board_as_it_is(member):
    player = solo(member()).open(P)
    player.press("Hint")
    expect(player.button("Tell me more")).to_be_visible()
    player.press("Close the message")
    player.enter(r1c1=1)
    player.press("Hint", "Tell me more", "Show me")
    expect(player.coach).to_contain_text("row 1, column 1 is wrong")
    player.enter(r1c1=0, r1c3=5)
    player.press("Check")
    expect(player.coach).to_contain_text("wants 4 and can see at most 1")
    assert player.marked(".missed") == ""
    player.tap(player.clue("top-3"))
    expect(player.coach).to_contain_text("wants 4 and can see at most 1")

    player.press("Tick off")
    player.saved().line.cut()
    player.press("Menu", "Reset")
    assert player.marked(".ticked") == ""
    player.press("Undo")
    assert player.marked(".ticked") == "top-3"


def test_a_host_skips_kicks_lets_back_in_and_hands_on(site, member, bot):
    samples.stored()
    host = member().open(mode="coop")
    partner = member().visit(f"/g/{host.code}/").rename("Bo")
    host.press("Manage Bo", "Kick", "Yes, kick")
    expect(partner.page.get_by_text("The host has removed you")).to_be_visible()
    host.panel.get_by_text("Kicked out").click()
    host.press("Let back in")
    expect(host.person("Bo")).to_be_visible()
    partner.reload()

    host.panel.get_by_text("Host controls").click()
    host.panel.get_by_label("Lock").check()
    host.press("Skip this puzzle", "Yes, skip it")
    expect(partner.stage).to_contain_text("The host skipped this puzzle")
    expect(partner.page.get_by_role("status")).to_have_text("")
    host.press("Play again", "Manage Bo", "Make host")
    expect(partner.notice).to_contain_text("You are now the host")
    expect(host.notice).to_contain_text("Bo is now the host")
    expect(member().visit(f"/g/{host.code}/").notice).to_contain_text("locked this room")


def test_a_series_ends_on_the_projector_and_a_replay_calls_a_pupil_back(site, member, bot):
    for _ in range(3):
        samples.stored(samples.fresh())
    teacher = member().start("Start race")
    pupil = member().visit(f"/g/{teacher.code}/")
    others = [bot(site).join(teacher.code) for _ in range(3)]
    teacher.page.get_by_label("Races in the series").select_option("2")
    teacher.saved().stage.get_by_label("I am racing").uncheck()
    expect(teacher.stage).to_contain_text("4 racers")
    wall = teacher.page
    wall.goto(f"/g/{teacher.code}/projector/")
    expect(wall.get_by_text("only on this computer")).to_be_visible()

    def finish(racer, number):
        if racer is pupil:
            pupil.solve()
            expect(pupil.headline).to_be_visible()
            return
        racer.until(lambda: racer.board and racer.state["game"]["number"] == number)
        game = Game.objects.get(room__code=teacher.code, number=number)
        racer.fill(
            pair for pair in enumerate(game.puzzle.solution_grid) if not racer.heights[pair[0]]
        )

    teacher.press("Start")
    for racer in (others[0], others[1], pupil, others[2]):
        finish(racer, 1)
    pupil.stage.get_by_role("link", name="Replay").click()
    expect(pupil.page.locator("#recall")).to_be_hidden()
    teacher.press("Next race")
    pupil.page.locator("#recall").get_by_role("link").click()
    for racer in (others[0], others[1], others[2], pupil):
        finish(racer, 2)

    expect(pupil.stage).to_contain_text("Your place: 3 of 4")
    expect(wall.get_by_role("list", name="Podium").locator("b")).to_have_text(["1", "2", "3", "3"])
    teacher.button("Play again").dblclick(delay=120)
    expect(teacher.button("Start")).to_be_enabled()
    assert Game.objects.filter(room__code=teacher.code).count() == 2


def test_quick_rivals_agree_on_a_rematch(new_site, visitor, bot):
    site = new_site()
    for _ in range(2):
        samples.stored(samples.fresh())
    one = Member(visitor(site)).start("Quick race")
    other = bot(site).deal("quick")
    one.solve()
    one.press("Rematch")
    expect(one.stage).to_contain_text("Waiting for a rival to agree")
    other.ask("give_up")
    other.ask("ready", on=True)
    expect(one.key(1)).to_be_visible()
    other.until(lambda: other.state["game"]["number"] == 2)
