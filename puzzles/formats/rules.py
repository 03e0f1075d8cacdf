"""What a line of words says about a puzzle's rules.

“Puzzle 3: Parks” names a rule and “Central Park” does not. The difference is that one phrase of
the first holds nothing but words that describe a kind of puzzle.
"""

import re

SIZES_WITH_BOXES = (4, 6, 8, 9)  # in other people's puzzles; ours have boxes at 6 and 9

OTHERS = re.compile(
    r"parks?|gaps?|diagonals?|hidden|sums?|products?|killer|jigsaw|irregular|toroidal", re.I
)
_GAME = re.compile(r"skyscrapers?|towers")
_KIND = re.compile(rf"{_GAME.pattern}|sudoku|with|and|puzzle|[0-9][x×][0-9]")
_NEUTRAL = re.compile(
    rf"{_KIND.pattern}|[0-9]+|puzzles|variant|rules|standard|classic|plain|normal|regular"
    r"|easy|medium|hard|expert"
)
_ABOUT_RULES = re.compile(
    rf"{_GAME.pattern}|with|variant|rules?|rows?|columns?|clues?|parks|gaps|diagonals"
)
_PHRASE_END = re.compile(r"[:,;.()\[\]–—|]| - ")
_LONGEST = 2000  # characters of a line that are looked at


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text[:_LONGEST].lower())


def _descriptions(line: str) -> list[list[str]]:
    """The words of each phrase that only describes a kind of puzzle."""
    return [
        words
        for words in map(_words, _PHRASE_END.split(line[:_LONGEST]))
        if all(_NEUTRAL.fullmatch(word) or OTHERS.fullmatch(word) for word in words)
    ]


def is_only_a_kind(line: str) -> bool:
    """Whether a line, such as “Skyscrapers 6×6”, says too little to serve as a title."""
    return all(map(_KIND.fullmatch, _words(line)))


def is_known(variant: str) -> bool:
    return all(map(_NEUTRAL.fullmatch, _words(variant)))


def others_in(line: str) -> list[str]:
    """The rules that a line names and that we do not play."""
    words = _words(line)
    if not any(map(OTHERS.fullmatch, words)):
        return []
    named = [word for phrase in _descriptions(line) for word in phrase]
    if any(map(_ABOUT_RULES.fullmatch, words)):
        # The standard rules also speak of hidden buildings.
        named += [word for word in words if word != "hidden"]
    return list(filter(OTHERS.fullmatch, named))


def mentions_sudoku(line: str) -> bool:
    return "sudoku" in _words(line)


def asks_for_boxes(line: str) -> bool:
    return mentions_sudoku(line) and any("sudoku" in phrase for phrase in _descriptions(line))


def are_mentioned(line: str) -> bool:
    return mentions_sudoku(line) or bool(others_in(line))


def names_a_variant(line: str) -> bool:
    """Whether a line spells one out, as “Skyscrapers with parks” does and “Parks” does not."""
    has_game = any(_GAME.fullmatch(word) or word == "with" for word in _words(line))
    return has_game and are_mentioned(line)
