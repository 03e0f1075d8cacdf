"""Turn what words say of a puzzle's rules into the rules themselves, and back."""

from collections.abc import Sequence
from typing import Any

from puzzles.engine.i18n import gettext as _
from puzzles.engine.ruleset import Ruleset
from puzzles.formats import rules, values
from puzzles.formats.draft import Parts
from puzzles.formats.entry import FormatError
from puzzles.formats.rules import Mention


class UnclearError(FormatError):
    """Words may name a rule, or they name one that the puzzle itself denies."""

    def __init__(self, mention: Mention) -> None:
        if mention.rule == "sudoku":
            message = _("Words mention {word}, so it is unclear whether this grid has boxes.")
        else:
            message = _("Words mention {word}, so it is unclear which rules this puzzle has.")
        super().__init__(message.format(word=values.quoted(mention.word)))


def heeded(stated: Parts, size: int, mentions: Sequence[Mention]) -> Parts:
    """The parts that a file states, and those that words clearly add. Doubt is refused."""
    if others := [mention.word for mention in mentions if not mention.rule]:
        raise values.other_rules(others)
    parts = dict(stated)
    # A number of parks goes before the word alone, which stands for one.
    for mention in sorted(mentions, key=lambda each: (not each.is_clear, each.parks is None)):
        if mention.rule == "sudoku" and _has_no_boxes(parts, size, mention):
            continue
        part, value = _meaning(mention, parts, size)
        if mention.is_clear:
            parts.setdefault(part, value)
        if parts.get(part) != value:
            raise UnclearError(mention)
    return parts


def _has_no_boxes(parts: Parts, size: int, mention: Mention) -> bool:
    """“Jigsaw sudoku” has its regions instead, and “Sunday sudoku” at 5×5 can have none."""
    is_open = mention.is_clear and "box" not in parts
    return bool(parts.get("regions")) or not (is_open or size in rules.SIZES_WITH_BOXES)


def _meaning(mention: Mention, parts: Parts, size: int) -> tuple[str, Any]:
    match mention.rule:
        case "sudoku":
            is_open = mention.is_clear and "box" not in parts
            return "box", values.boxes(size) if is_open else parts.get("box") or True
        case "parks":
            return "parks", (parts.get("parks") or 1) if mention.parks is None else mention.parks
        case "diagonals":
            return "diagonals", True
        case "regions":
            if not parts.get("regions"):
                message = _("Words mention {word}, but there is no map of this puzzle’s regions.")
                raise FormatError(message.format(word=values.quoted(mention.word)))
            return "regions", parts["regions"]
        case kind:
            return "clue", kind


def words_for(ruleset: Ruleset) -> list[str]:
    """What `heeded` takes for these rules. They are keywords, so they are never translated."""
    words = {
        "sudoku": ruleset.box,
        "one park" if ruleset.parks == 1 else "two parks": ruleset.parks,
        "diagonals": ruleset.diagonals,
        "regions": ruleset.regions,
        f"{ruleset.clue} clues": "clue" in ruleset.parts,
    }
    return [word for word, applies in words.items() if applies]
