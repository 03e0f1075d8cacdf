"""The words around a puzzle: its title, its credits, and what they say of its rules."""

import re
from collections.abc import Sequence
from dataclasses import replace

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle
from puzzles.formats import rules, values
from puzzles.formats.entry import Entry, FormatError
from puzzles.formats.limits import MAX_NAME, MAX_SOURCE

STANDARD = "Rules: standard"  # tells the reader that the other words are only a title

_LABEL = re.compile(r"(title|author|source)\s*+:(.*)", re.I)
_STANDARD = re.compile(r"rules\s*+:\s*+standard", re.I)
_COMMENT = re.compile(r"(?:#++|//)\s++")


def is_marked(line: str) -> bool:
    """Whether a line says of itself that it is no puzzle."""
    text = line.lstrip(' \t"')
    return text.startswith(("#", "//", "```", "sep=")) or bool(_LABEL.match(text))


def with_credits(entry: Entry, heading: Sequence[str]) -> Entry:
    """Fill in the title, author and source, where the puzzle's own format gave none."""
    labels: dict[str, str] = {}
    titles: list[str] = []
    for line in map(_plain, heading):
        if label := _LABEL.match(line):
            labels[label[1].lower()] = label[2]
        elif _can_be_title(line):
            titles.append(line)
    return replace(
        entry,
        title=entry.title or values.name(labels.get("title", titles[0] if titles else "")),
        author=entry.author or values.name(labels.get("author", "")),
        source=entry.source or values.name(labels.get("source", ""), MAX_SOURCE),
    )


def _can_be_title(line: str) -> bool:
    if len(line) > MAX_NAME or line.startswith(("```", "sep=")) or _STANDARD.fullmatch(line):
        return False
    return bool(re.search(r"\w", line)) and not rules.is_only_a_kind(line)


def with_rules(puzzle: Puzzle, heading: Sequence[str], *, may_add_boxes: bool) -> Puzzle:
    """The puzzle with boxes if the words ask for them. Other rules, and doubt, are refused."""
    lines = [_plain(line) for line in heading]
    notes = [line for line in lines if not _LABEL.match(line)]
    if any(map(_STANDARD.fullmatch, lines)):
        lines = notes = [line for line in notes if line.lower() == "sudoku"]
    # A labelled title is free text, so it counts only where it spells out a kind of puzzle.
    labels = filter(None, map(_LABEL.match, lines))
    titles = [label[2] for label in labels if label[1].lower() == "title"]
    doubtful = notes + list(filter(rules.names_a_variant, titles))
    if others := [name for line in doubtful for name in rules.others_in(line)]:
        remedy = _("If those words are only a title, add the line “{line}” above the puzzle.")
        raise FormatError(f"{values.other_rules(others)} {remedy.format(line=STANDARD)}")
    if puzzle.box:
        return puzzle
    if may_add_boxes and any(map(rules.asks_for_boxes, notes)):
        return replace(puzzle, box=values.boxes(puzzle.size))
    if may_add_boxes and notes and notes[-1].lower() == "skyscrapers":
        return puzzle
    mentions = rules.mentions_sudoku if may_add_boxes else rules.asks_for_boxes
    if puzzle.size in rules.SIZES_WITH_BOXES and any(map(mentions, doubtful)):
        message = _(
            "The heading mentions sudoku, so it is unclear whether this grid has boxes. "
            "Put the line “{line}” above it if it has none, or “sudoku” above a grid of text."
        )
        raise FormatError(message.format(line=STANDARD))
    return puzzle


def for_later_puzzles(heading: Sequence[str]) -> list[str]:
    """The lines about rules that also stand over the untitled puzzles further down.

    A bare “sudoku” is left out, because our own files repeat it above each grid that has boxes.
    """
    lines = [_plain(line) for line in heading]
    if any(map(_STANDARD.fullmatch, lines)):
        return []
    notes = [line for line in lines if not _LABEL.match(line) and line.lower() != "sudoku"]
    return list(filter(rules.are_mentioned, notes))[:3]


def _plain(line: str) -> str:
    """A line without a comment's mark, or a spreadsheet's quotes and empty fields."""
    text = line.strip(" \t,;\xa0")
    if text.startswith('"') and text.rstrip('",;\t') != text:
        text = re.sub(r'(?:[,;\t]"")+$', "", text[:1000])[1:].removesuffix('"').replace('""', '"')
    comment = _COMMENT.match(text)
    return text[comment.end() :] if comment else text
