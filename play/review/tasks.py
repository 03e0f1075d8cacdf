from django_tasks import task

from play.models import Game, Solve
from play.review import costs
from play.review.analysis import review_stalls
from play.review.replay import Replay
from puzzles import priority


@task(priority=-10)  # nobody is waiting for it
def total_costs(game_id: int) -> None:
    """Find the stalls in each solve of a finished game, whether or not its review is opened."""
    game = Game.objects.select_related("puzzle").filter(pk=game_id).first()
    if game is None or game.ended_at is None:
        return
    replay = Replay(game)
    solves = {solve.seat_id: solve for solve in costs.counted(Solve.objects.filter(game=game))}
    for seat in replay.seats:
        if seat.pk in solves:
            costs.record(solves[seat.pk], priority.gently(review_stalls, replay.played_board(seat)))
