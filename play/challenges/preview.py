"""What a chat shows beside a challenge's link. Its service keeps a copy, so this tells little."""

from django.utils.translation import gettext as _

from play.models import Solve
from puzzles.engine.i18n import joined
from puzzles.models.labels import clock_text


def words(solve: Solve) -> dict[str, str]:
    assert solve.user
    time = clock_text(solve.time)
    if solve.user.is_private:
        title = _("Can you beat {time}?").format(time=time)
    else:
        title = _("Can you beat {name}’s {time}?").format(name=solve.user.display_name, time=time)
    sentences = [
        _("{kind}.").format(kind=solve.game.description),
        solve.hints and _("It was solved with hints."),
        not solve.first_sight and _("Its solver had seen it before."),
        solve.paused and _("Its clock was paused."),
        solve.rules.team and _("It was solved by a team."),
        _("You need no account."),
    ]
    return {"title": title, "text": joined(each for each in sentences if isinstance(each, str))}
