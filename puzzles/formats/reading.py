"""Reading whole files."""

import re
from collections.abc import Iterator
from dataclasses import asdict, replace

from puzzles.engine.i18n import gettext as _
from puzzles.engine.ruleset import InvalidPuzzleError
from puzzles.formats import (
    answers,
    catalogue,
    decoding,
    detection,
    fields,
    headings,
    labelled,
    layouts,
    links,
    lists,
    regions,
    rules,
    values,
)
from puzzles.formats.detection import Part
from puzzles.formats.draft import Draft
from puzzles.formats.entry import Entry, FormatError, Unreadable
from puzzles.formats.limits import check_count, check_length
from puzzles.formats.pieces import STRAY


def read_all(data: str | bytes, format: str | None = None) -> list[Entry | Unreadable]:  # noqa: A002
    """Every puzzle of a file, or why it cannot be read, in the file's order.

    Raises `FormatError` only where the whole input is refused: empty, past a limit or not text.
    """
    return list(_results(_parts(data, format), format))


def read_one(data: str | bytes, format: str | None = None) -> Entry:  # noqa: A002
    """The only puzzle of a text, whatever words stand around it. Else raises `FormatError`."""
    check_length(len(data))
    parts = _parts(data, format)
    parts = [part for part in parts if not _is_remark(part)] or parts
    results = list(_results(parts, format))
    for result in results[:2]:
        if isinstance(result, Unreadable):
            raise FormatError(result.cause)
    if len(results) > 1 or not isinstance(results[0], Entry):
        raise FormatError(_("There are {count} puzzles here, not one.").format(count=len(results)))
    return results[0]


def _is_remark(part: Part) -> bool:
    """Whether a part is harmless words, and not a rule or the rest of a broken puzzle."""
    text = part.piece.text.strip()
    is_words = " " in text or not re.search(r"[0-9]", text)
    return (
        part.piece.format == STRAY
        and is_words
        and not detection.holds_data(text)
        and not _names_rules(text)
    )


def _names_rules(text: str) -> bool:
    return any(each.is_clear or each.rule != "sudoku" for each in rules.mentions(text))


def _parts(data: str | bytes, wanted: str | None) -> list[Part]:
    if wanted:
        catalogue.named(wanted)
    parts = []
    for part in detection.parts(decoding.lines_of(data)):
        parts.append(part)
        check_count(len(parts))
    if not parts:
        raise FormatError(_("There is no puzzle here: the text is empty."))
    return parts


def _results(parts: list[Part], wanted: str | None) -> Iterator[Entry | Unreadable]:
    """A result for each part, except for grids that are the answers to earlier puzzles."""
    unanswered = answers.Unanswered()
    rules_above: list[str] = []
    for part in parts:
        piece = part.piece
        if piece.format == answers.ANSWER and unanswered.answer_with(_cells(piece.text)):
            continue
        earlier = rules_above
        if part.heading:
            rules_above = headings.for_later_puzzles(part.heading)
        try:
            read = _read(part, wanted)
            cells = read.givens if piece.format == "text" and isinstance(read, Draft) else None
            if cells and unanswered.answer_with(cells):
                rules_above = earlier
                continue
            entry = _under_its_words(read, part, part.heading or rules_above)
        except (FormatError, InvalidPuzzleError) as error:
            yield Unreadable(piece.start + 1, str(error))
            continue
        unanswered.add(entry.puzzle)
        yield replace(entry, line=piece.start + 1)


def _cells(marks: str) -> list[int]:
    return list(map(fields.value, marks))


def _read(part: Part, wanted: str | None) -> Entry | Draft:
    piece = part.piece
    check_length(len(piece.text))
    if piece.format == labelled.LABELLED and wanted in (None, "", "text", "sides"):
        return labelled.read(piece.text)
    return catalogue.named(_format(part, wanted)).read(piece.text)


def _under_its_words(read: Entry | Draft, part: Part, heading: list[str]) -> Entry:
    """Words and a map complete a draft. With a finished entry, they can only agree."""
    words = [line for line in (part.piece.remark, *heading) if line]
    if isinstance(read, Draft):
        parts = read.parts
        if part.regions:
            parts = {**parts, "regions": regions.read(part.regions, read.size)}
        if words:
            parts = headings.with_rules(parts, read.size, words)
        read = replace(read, parts=parts).entry()
    elif part.regions:
        message = _("The {format} format states its own regions, so no map can stand beside it.")
        raise FormatError(message.format(format=part.piece.format))
    elif words:
        headings.with_rules(asdict(read.puzzle.rules), read.puzzle.size, words)
    return headings.with_credits(read, part.heading) if part.heading else read


def _format(part: Part, wanted: str | None) -> str:
    found, text = part.piece.format, part.piece.text
    if found == STRAY:
        mentions = rules.mentions(text)
        if others := [mention.word for mention in mentions if not mention.rule]:
            raise values.other_rules(others)
        message = _("{text} is not a puzzle in any format that is read here.")
        if _names_rules(text):
            message = _("{text} mentions {word}, but stands above no puzzle.")
        word = values.quoted(mentions[0].word if mentions else "")
        raise FormatError(message.format(text=values.quoted(text), word=word))
    if found in regions.MAPS:
        raise regions.refusal()
    if found == links.UNKNOWN:
        raise links.refusal(text)
    if found == answers.ANSWER:
        raise answers.refusal()
    if found == layouts.UNCLEAR:
        raise layouts.refusal()
    if found == lists.UNORDERED:
        if wanted not in ("clockwise", "sides"):
            raise lists.refusal(text)
        return wanted
    if wanted and wanted != found:
        message = _("This looks like the {found} format, not {wanted}.")
        raise FormatError(message.format(found=found, wanted=wanted))
    return found
