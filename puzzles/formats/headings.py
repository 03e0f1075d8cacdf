"""The words around a puzzle: its title, its credits, and what they say of its rules."""

import re
from collections.abc import Sequence
from dataclasses import replace

from puzzles.engine.i18n import gettext as _
from puzzles.formats import heeding, rules, values
from puzzles.formats.draft import Parts
from puzzles.formats.entry import Entry, FormatError
from puzzles.formats.limits import MAX_NAME, MAX_SOURCE

STANDARD = "Rules: standard"  # tells the reader that the other words are only a title

_OWN_RULES = "Rules for this grid:"  # unlike other words, it does not stand over later puzzles
_LABEL = re.compile(r"(title|author|source)\s*+:(.*)", re.I)
_STANDARD = re.compile(r"rules\s*+:\s*+standard", re.I)
_RULES = re.compile(r"rules(\W++for\W++this\W++grid)?\s*+:(.*)", re.I)
_LONGEST_LIST = 4  # words after “Rules:”; with more, a line that names no rule is prose
_COMMENT = re.compile(r"(?:#++|//)\s++")


def is_marked(line: str) -> bool:
    """Whether a line says of itself that it is no puzzle."""
    text = line.lstrip(' \t"')
    return text.startswith(("#", "//", "```", "sep=")) or bool(_LABEL.match(text))


def with_credits(entry: Entry, heading: Sequence[str]) -> Entry:
    """Fill in the title, author and source, where the puzzle's own format gave none."""
    labels: dict[str, str] = {}
    titles: list[str] = []
    lines = [_plain(line) for line in heading]
    is_standard = any(map(_STANDARD.fullmatch, lines))
    for line in lines:
        if label := _LABEL.match(line):
            labels[label[1].lower()] = label[2]
        elif _can_be_title(line, is_standard):
            titles.append(line)
    return replace(
        entry,
        title=entry.title or values.name(labels.get("title", titles[0] if titles else "")),
        author=entry.author or values.name(labels.get("author", "")),
        source=entry.source or values.name(labels.get("source", ""), MAX_SOURCE),
    )


def _can_be_title(line: str, is_standard: bool) -> bool:
    if len(line) > MAX_NAME or line.startswith(("```", "sep=")) or _listed(line):
        return False
    is_kind = line.lower() == "sudoku" if is_standard else rules.is_only_a_kind(line)
    return bool(re.search(r"\w", line)) and not is_kind


def _listed(line: str) -> str:
    """What follows “Rules:”, if that is a list of rules and not prose."""
    text = label[2].strip() if (label := _RULES.match(line)) else ""
    is_short = len(text.split()) <= _LONGEST_LIST
    return text if is_short or any(each.is_clear for each in rules.mentions(text)) else ""


def with_rules(stated: Parts, size: int, heading: Sequence[str]) -> Parts:
    """What the words add to the rules that a puzzle's own format states."""
    lines = [_plain(line) for line in heading]
    if unknown := [phrase for line in lines for phrase in rules.unknown_in(_listed(line))]:
        raise values.other_rules(unknown)
    try:
        return heeding.heeded(stated, size, _mentions(lines, stated))
    except FormatError as error:
        remedy = _("If those words are only a title, add the line “{line}” above the puzzle.")
        if isinstance(error, heeding.UnclearError):
            remedy += " " + _("A line such as “Rules: two parks” adds what a format leaves open.")
        raise FormatError(f"{error} {remedy.format(line=STANDARD)}") from error


def _mentions(lines: list[str], stated: Parts) -> list[rules.Mention]:
    notes = [line for line in lines if not _LABEL.match(line)]
    if any(map(_STANDARD.fullmatch, lines)):
        notes = [line for line in notes if _listed(line) or line.lower() == "sudoku"]
    # A labelled title is free text, so it counts only where it spells out a kind of puzzle.
    labels = () if any(map(_listed, lines)) else filter(None, map(_LABEL.match, lines))
    titles = [label[2] for label in labels if label[1].lower() == "title"]
    has_settled_boxes = "box" in stated or (notes and notes[-1].lower() == "skyscrapers")
    return [
        each._replace(is_clear=False) if is_title else each
        for is_title, group in ((False, notes), (True, filter(rules.names_a_variant, titles)))
        for line in group
        for each in rules.mentions(_listed(line) or line)
        if each.is_clear or each.rule != "sudoku" or not has_settled_boxes
    ]


def of_rules(entry: Entry) -> list[str]:
    """The lines that name a puzzle's rules, and keep its title from being taken for them."""
    words = heeding.words_for(entry.puzzle.rules)
    if entry.puzzle.rules.parts:
        return [f"{_OWN_RULES} {', '.join(words)}"]
    return [STANDARD, *words] if rules.names_a_variant(entry.title) else words


def for_later_puzzles(heading: Sequence[str]) -> list[str]:
    """The lines about rules that also stand over the untitled puzzles further down.

    A bare “sudoku” is left out, because our own files repeat it above each grid that has boxes.
    """
    lines = [_plain(line) for line in heading]
    if any(map(_STANDARD.fullmatch, lines)):
        return []
    return [
        line
        for line in lines
        if not (_LABEL.match(line) or line.lower() == "sudoku" or _is_for_one_grid(line))
        and (rules.mentions(line) or _listed(line))
    ][:8]


def _is_for_one_grid(line: str) -> bool:
    return bool((label := _RULES.match(line)) and label[1])


def _plain(line: str) -> str:
    """A line without a comment's mark, or a spreadsheet's quotes and empty fields."""
    text = line.strip(" \t,;\xa0")
    if text.startswith('"') and text.rstrip('",;\t') != text:
        text = re.sub(r'(?:[,;\t]"")+$', "", text[:1000])[1:].removesuffix('"').replace('""', '"')
    comment = _COMMENT.match(text)
    return text[comment.end() :] if comment else text
