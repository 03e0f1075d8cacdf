"""Where each of two solves of one puzzle gained time on the other."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from play.review.findings import Findings
from puzzles.engine import Technique

_UNEXPLAINED, _MISTAKES, _REST = "unexplained", "mistakes", "rest"


@dataclass(frozen=True, slots=True)
class Split:
    """The time that each solve spent on one thing, in whole seconds but counted in milliseconds."""

    title: str
    technique: Technique | None
    first: int
    second: int

    @property
    def gain(self) -> int:
        """Positive if the first solve was the quicker here."""
        return self.second - self.first

    @property
    def gap(self) -> int:
        return abs(self.gain)


def splits(first: Findings, first_time: int, second: Findings, second_time: int) -> list[Split]:
    """The widest gap first. Each solve's splits add up to its time."""
    ours, theirs = _seconds(first, first_time), _seconds(second, second_time)
    titles: dict[str, str] = {technique: technique.title for technique in Technique}
    titles |= {
        _UNEXPLAINED: _("No technique found"),
        _MISTAKES: _("Mending mistakes"),
        _REST: _("Breaks, and the rest"),
    }
    found = [
        Split(title, cause if isinstance(cause, Technique) else None, *times)
        for cause, title in titles.items()
        if any(times := (1000 * ours[cause], 1000 * theirs[cause]))
    ]
    return sorted(found, key=lambda split: -split.gap)


def _seconds(findings: Findings, time: int) -> Counter[str]:
    """A turn's thinking goes to the technique that was the easiest way on, as a stall's does."""
    spent = Counter[str]({_MISTAKES: findings.mistake_time + findings.redo_time})
    for turn in findings.turns:
        spent[turn.way.hardest_step.technique if turn.way else _UNEXPLAINED] += turn.thinking
    seconds = Counter({cause: milliseconds // 1000 for cause, milliseconds in spent.items()})
    seconds[_REST] = max(0, time - spent.total()) // 1000
    # The parts that lost most to rounding get the seconds that the clock's reading has over.
    for cause in sorted(spent, key=lambda cause: -(spent[cause] % 1000)):
        if spent[cause] and seconds.total() < time // 1000:
            seconds[cause] += 1
    return seconds
