"""Hints that come in stages, and arguments that play on the board."""

import re

from playwright.sync_api import expect

from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.board import on_both


def name_of(cell):
    return f"r{cell // 5 + 1}c{cell % 5 + 1}"


def skip_to(ada, player, wanted):
    """A partner applies hints until one is wanted. Returns it, once the player's page shows it."""
    while not wanted(hint := ada.move("hint")["hint"]):
        ada.move("apply_hint")
    ada.ask("say", text=(said := f"Hint {ada.board['seq']}"))
    expect(player.page.get_by_text(said, exact=True).first).to_be_attached()
    expect(player.coach).to_contain_text(hint["stages"]["look"]["text"])
    return hint


def expert_game(site, bot, newcomer):
    ada = bot(site).open(samples.sample(5, "expert"), "coop")
    ada.move("fill_notes")
    return ada, newcomer.visit(f"/g/{ada.code}/")


@on_both
def test_a_partners_hint_is_read_in_stages_and_counts_once(site, bot, newcomer):
    ada, player = expert_game(site, bot, newcomer)
    hint = skip_to(ada, player, lambda hint: len(hint["edits"]) == 1 and not hint["edits"][0][1])
    counted, stages = ada.connect().board["hints"], hint["stages"]
    screens = [stages["look"], stages["technique"], *stages["argument"]]

    shown = player.read_hint()

    assert all(text.startswith(screen["text"]) for text, screen in zip(shown, screens, strict=True))
    cell, _, left = hint["edits"][0]
    assert player.marked(".target") == name_of(cell)
    player.press("Apply")
    ada.until(lambda: ada.board["cells"][cell][1] == left)
    assert ada.connect().board["hints"] == counted


@on_both
def test_a_supposition_plays_on_the_board_by_keyboard(site, bot, newcomer):
    def plays_out(screen):
        return len(screen["ghosts"]) > 1 and screen["side_view"]

    ada, player = expert_game(site, bot, newcomer)
    hint = skip_to(ada, player, lambda hint: any(map(plays_out, hint["stages"]["argument"])))
    argument, before = hint["stages"]["argument"], player.grid()
    index, screen = next((i, each) for i, each in enumerate(argument) if plays_out(each))

    player.tap(player.cell("r1c1"))
    player.type(*"h" * (index + 2))

    expect(player.announcements).to_contain_text(screen["text"])
    assert player.marked(".ghost").split() == sorted(name_of(cell) for cell, _ in screen["ghosts"])
    cell, height = screen["ghosts"][-1]
    expect(player.cell(name_of(cell))).to_have_text(str(height))
    expect(player.cell(name_of(cell))).to_have_accessible_name(re.compile("only supposed"))
    side_on = player.coach.locator(".skyline > span").all_inner_texts()
    assert side_on == [str(height or "?") for height in screen["side_view"]["heights"]]
    assert player.grid() == before
    expect(player.coach.locator("p")).to_be_in_viewport(ratio=1)
    assert_accessible(player.page)

    player.type(*"b" * (index + 2))
    expect(player.coach).to_contain_text(hint["stages"]["look"]["text"])
    assert player.marked(".ghost") == ""
    player.coach.get_by_role("button", name="Tell me more").focus()
    player.type("Enter", "Enter")
    expect(player.coach).to_contain_text(argument[0]["text"])
