"""The live view on real servers."""

from play.models import Game, Solve
from tests import samples
from tests.play.classroom.kit import latest


def watch(host):
    host.send("follow_boards")
    assert host.ask("watch_boards", on=True)["type"] == "ack"


def test_it_follows_boards_that_another_process_serves(new_cluster, bot):
    (here, there), made = new_cluster(), samples.fresh(5, "hard")
    host = bot(here).open(made, "teams")
    ann, bo, cy = bot(there).join(host.code), bot(here).join(host.code), bot(here).join(host.code)
    watch(host)
    host.ask("start")
    ann.until_phase("playing")
    host.until(lambda: latest(host).get(ann.seat, {}).get("technique"))

    *most, (cell, height) = samples.blanks(made)
    ann.fill([*most, (cell, height % 5 + 1)])
    host.until(lambda: latest(host)[ann.seat]["wrong"] == [cell])
    host.until(lambda: latest(host)[ann.seat]["technique"] in ("naked-single", "clue-of-1"))
    assert not any(height for height, _, by in latest(host)[bo.seat]["cells"] if by)

    ann.send("point", cell=cell)
    assert cy.next_frame("point")["seat"] == ann.seat
    bo.send("ping")
    bo.next_frame("pong")
    assert not [frame for frame in bo.frames if frame["type"] == "point"]


def test_it_sends_only_what_changed_and_follows_latecomers_and_kicks(site, bot):
    made = samples.fresh()
    host = bot(site).open(made, "practice")
    ann, bo = bot(site).join(host.code), bot(site).join(host.code, watch=True)
    watch(host)
    host.ask("start")
    bo.ask("role", playing=True)
    bo.until(lambda: bo.board)
    host.until(lambda: [bool(b["technique"]) for b in latest(host).values()] == [True, True])

    bo.fill(samples.blanks(made)[:1])
    frame = host.next_frame("boards")
    assert (frame["whole"], [b["stream"] for b in frame["boards"]]) == (False, [bo.board["stream"]])
    host.ask("kick", seat=ann.seat)
    host.until(lambda: latest(host).keys() == {bo.seat})


def test_a_watched_race_stays_so_through_a_restart(new_site, bot):
    site, made = new_site(), samples.fresh()
    host = bot(site).open(made, "race")
    host.ask("role", playing=False)
    ann = bot(site).join(host.code)
    host.ask("start")
    ann.until_phase("playing")
    watch(host)
    host.ask("watch_boards", on=False)
    site.kill()
    site.start()

    assert ann.connect().state["game"]["watched"]
    ann.fill(samples.blanks(made))
    ann.until_phase("over")
    assert Game.objects.get().watched
    assert Solve.objects.get().watched
