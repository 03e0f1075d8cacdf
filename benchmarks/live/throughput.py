"""Moves a second at saturation, beside the tutorial's consumer and a bare server in Node."""

from collections.abc import Callable

from benchmarks.live import load, node_client, report, stage
from play.game.modes import Mode

SECONDS = 10
TURNS, TURN_SECONDS = 3, 3


async def _measure(
    database: str, gather: Callable[[], list[stage.Ticket]], baseline: bool
) -> tuple[float, load.Audit]:
    with stage.site(database, baseline=baseline) as site:
        async with load.connected(site, gather()) as clients:
            await load.saturate(clients, 1)
            return await load.saturate(clients, SECONDS), await load.audit(clients)


async def _compare(
    database: str, work: str, gather: Callable[[], list[stage.Ticket]], target: int
) -> None:
    ours, audit = await _measure(database, gather, baseline=False)
    theirs, their_audit = await _measure(database, gather, baseline=True)
    figures = f"{ours:,.0f}/s ({audit}); baseline {theirs:,.0f}/s ({their_audit})"
    ratio = ours / theirs
    report.row(
        f"{work}, {database}", f"{figures}: {ratio:.1f}×", f"{target}×", audit and ratio >= target
    )


async def coop(database: str) -> None:
    await _compare(database, "25 co-op games of 4", lambda: stage.teams(25), 8)


async def race(database: str) -> None:
    await _compare(database, "One race of 100", lambda: stage.seat(Mode.RACE, 100), 50)


async def bare() -> None:
    node_client.require_packages()
    ours, theirs = [], []
    with stage.site("sqlite") as site:
        tickets = stage.teams(25)
        for _ in range(TURNS):
            ours.append(node_client.saturate(site.url, tickets, TURN_SECONDS))
            with node_client.bare_server() as url:
                theirs.append(node_client.saturate(url, tickets, TURN_SECONDS))
        lost = node_client.lost(ours)
    our, their = node_client.middle(ours), node_client.middle(theirs)
    ratio = our.rate / their.rate
    figures = f"{our}, {lost} lost; Node {their}: {ratio:.2f}×"
    report.row("25 co-op games of 4, beside Node", figures, "0.33×", not lost and ratio >= 0.33)
