"""What a line of words says about a puzzle's rules.

“Puzzle 3: Parks” names a rule and “Central Park” does not. The difference is that one phrase of
the first holds nothing but words that describe a kind of puzzle. “Skyscrapers without parks” only
mentions one: it is about rules, but what it says of them is unclear.
"""

import re
from typing import NamedTuple

from puzzles.engine.clues import CLUE_KINDS

SIZES_WITH_BOXES = (4, 6, 8, 9)  # in other people's puzzles; ours have boxes at 6 and 9

# The words for each rule that we play. A kind of clue goes by its own name.
_PLAYED = {
    "sudoku": "sudoku",
    "parks": "parks?|gaps?|gappy",
    "diagonals": "diagonals?",
    "regions": "regions|irregular|jigsaw",
    **{kind: f"{kind}s?" for kind in CLUE_KINDS if kind != "count"},
}
_OTHERS = "hidden|products?|killer|toroidal|mirrors?|haido|kropki|thermo"
_RULE = re.compile("|".join([*(f"(?P<{r}>{words})" for r, words in _PLAYED.items()), _OTHERS]))
_COUNTS = ("one", "two", "three", "four")
_GAME = re.compile(r"skyscrapers?|towers")
_KIND = re.compile(rf"{_GAME.pattern}|with|and|puzzle|[0-9][x×][0-9]")
_NEUTRAL = re.compile(
    rf"{_KIND.pattern}|[0-9]+|puzzles|variant|rules|standard|classic|plain|normal|regular"
    rf"|easy|medium|hard|expert|clues|information|{'|'.join(_COUNTS)}"
)
_ABOUT_RULES = re.compile(
    rf"{_GAME.pattern}|with|variant|rules?|rows?|columns?|clues?|parks|gaps|diagonals"
)
_PHRASE_END = re.compile(r"[:,;.()\[\]–—|]| - ")
_NUMBERING = re.compile(r"(?:\bno\.?|\bnr\.?|#) ?[0-9]+")
_PARKS = rf"(?:{_PLAYED['parks']})\b"
_PARK_COUNT = re.compile(
    rf"\b({'|'.join(_COUNTS)})\W++{_PARKS}"
    rf"|(?:^|[:,;(\[]|\bwith|\band)[\s,;]*+([0-9])\s++{_PARKS}"
)
_PARKS_OR_PUZZLE_TWO = re.compile(rf"(?<![0-9x×])2[\s-]++{_PARKS}|\b{_PARKS}\W++(?:2|two)\b")
_LONGEST = 2000  # characters of a line that are looked at


class Mention(NamedTuple):
    word: str
    rule: str | None  # a key of `_PLAYED`, or None if we do not play it
    is_clear: bool
    parks: int | None = None  # how many, if the line says


def _lowered(line: str) -> str:
    return _NUMBERING.sub("", line[:_LONGEST].lower())


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text[:_LONGEST].lower())


def is_rule(word: str) -> bool:
    return bool(_RULE.fullmatch(word.lower()))


def is_only_a_kind(line: str) -> bool:
    """Whether a line, such as “Skyscrapers 6×6”, says too little to serve as a title."""
    return all(_KIND.fullmatch(word) or is_rule(word) for word in _words(line))


def unknown_in(line: str) -> list[str]:
    """The phrases of a line that do more than describe a kind of puzzle."""
    return [
        phrase.strip() for phrase in _PHRASE_END.split(line[:_LONGEST]) if not _describes(phrase)
    ]


def _describes(phrase: str) -> bool:
    return all(_NEUTRAL.fullmatch(word) or is_rule(word) for word in _words(phrase))


def mentions(line: str) -> list[Mention]:
    """Each rule that a line names, or may name."""
    if not any(map(is_rule, _words(line))):
        return []
    line, found = _lowered(line), []
    is_about_rules = any(map(_ABOUT_RULES.fullmatch, _words(line)))
    for phrase in _PHRASE_END.split(line):
        describes, words = _describes(phrase), _words(phrase)
        for match in filter(None, map(_RULE.fullmatch, words)):
            word, rule = match[0], match.lastgroup
            # The standard rules also speak of hidden buildings.
            if describes or rule == "sudoku" or (is_about_rules and word != "hidden"):
                is_clear = describes and not _has_two_senses(word, words, line)
                parks = _park_count(line) if rule == "parks" else None
                found.append(Mention(word, rule, is_clear, parks))
    return found


def _has_two_senses(word: str, phrase: list[str], line: str) -> bool:
    """“Mixed puzzles” may be an assortment, “Park” a place, and “Parks 2” a second puzzle."""
    if word == "mixed":
        return "puzzles" in phrase
    if not re.fullmatch(_PARKS, word) or _park_count(line) is not None:
        return False
    return word in ("park", "gap") or bool(_PARKS_OR_PUZZLE_TWO.search(line))


def _park_count(line: str) -> int | None:
    if not (count := _PARK_COUNT.search(line)):
        return None
    return _COUNTS.index(count[1]) + 1 if count[1] else int(count[2])


def names_a_variant(line: str) -> bool:
    """Whether a line spells one out, as “Skyscrapers with parks” does and “Parks” does not."""
    has_game = any(_GAME.fullmatch(word) or word == "with" for word in _words(line))
    return has_game and bool(mentions(line))
