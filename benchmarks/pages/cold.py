"""A game page in a browser that has nothing cached."""

from benchmarks.live import report, stage
from benchmarks.pages import recording
from play.game.modes import Mode


async def game_pages(database: str) -> None:
    with stage.site(database) as site:
        for mode, players in ((Mode.SOLO, 1), (Mode.COOP, 2), (Mode.RACE, 2)):
            ticket = stage.seat(mode, players)[-1]
            async with recording.browser(site, ticket.session) as browser:
                await browser.page.goto(f"/g/{ticket.code}/")
                await browser.page.wait_for_selector("#game[data-view=play]")
                paths = await browser.settled()
            figures = f"{len(paths)} requests, {browser.received / 1000:.0f} KB with headers"
            met = len(paths) <= 12 and browser.received < 100_000
            listed = "" if met else f": {' '.join(paths)}"
            report.row(f"A cold {mode} page", figures + listed, "12 requests, 100 KB", met)
