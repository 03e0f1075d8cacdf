from django_tasks import task

from play.classroom import techniques
from play.models import Game, Group, SetPuzzle
from play.review.analysis import review_ways
from play.review.replay import Replay
from puzzles.workers import priority


def queue_tallies(game: Game, **_: object) -> None:
    """A shared board says nothing of any one pupil."""
    if not game.room.rules.team and (game.room.group_id or SetPuzzle.pk_in(game.context)):
        tally_techniques.enqueue(game.pk)


# Queued tasks are stored by their dotted path, so this function must not move or be renamed.
@task(priority=-10)  # nobody is waiting for it
def tally_techniques(game_id: int) -> None:
    game = Game.objects.select_related("puzzle", "room__group").filter(pk=game_id).first()
    if game is None or game.ended_at is None:
        return
    of_its_set = Group.objects.filter(sets__puzzles=SetPuzzle.pk_in(game.context) or 0)
    if not (group := game.room.group or of_its_set.first()):
        return
    replay = Replay(game)
    for seat in replay.seats:
        played = replay.played_board(seat)
        if played.moves:  # someone who never touched their board was not held up by it
            techniques.record(group, seat, priority.run_at_low_priority(review_ways, played))
