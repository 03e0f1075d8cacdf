"""What players call variants, sizes and levels, and how they read a time or a rank."""

from django.utils.formats import get_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles.engine.i18n import comma
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import SIZES, Ruleset, Variant, ruleset
from puzzles.engine.wording.phrases import all_of

VARIANTS = {
    Variant.SKYSCRAPERS.value: _("Skyscrapers"),
    Variant.SUDOKU.value: _("Skyscraper Sudoku"),
    Variant.PARKS.value: _("Skyscrapers with Parks"),
    Variant.DIAGONAL.value: _("Diagonal Skyscrapers"),
    Variant.IRREGULAR.value: _("Irregular Skyscrapers"),
    Variant.SUM.value: _("Sum Skyscrapers"),
    Variant.MIXED.value: _("Mixed Skyscrapers"),
    Variant.OTHER.value: _("Skyscrapers with Combined Rules"),
}
DEALT_VARIANTS = {name: label for name, label in VARIANTS.items() if Variant(name).sizes}
LEVELS = {
    Level.EASY.value: _("Easy"),
    Level.MEDIUM.value: _("Medium"),
    Level.HARD.value: _("Hard"),
    Level.EXPERT.value: _("Expert"),
}
SIZE_NAMES = {size: f"{size}×{size}" for size in SIZES}
PAST_THE_LADDER = _("Past the ladder")


def describe(variant: str, size: int, level: str | None) -> str:
    return with_level(shape(variant, size), level)


def with_level(text: str, level: str | None) -> str:
    return f"{text}{comma()}{LEVELS[level] if level else PAST_THE_LADDER}"


def shape(variant: str, size: int) -> str:
    return f"{VARIANTS[variant]} {size}×{size}"


def shape_of(rules: Ruleset) -> str:
    """Rules that have no name are described by their parts."""
    # The boxes, or else the kind of clue, give the name that the other parts are added to.
    base = ruleset(rules.size, rules.box) if rules.box else ruleset(rules.size, clue=rules.clue)
    if rules.variant is not Variant.OTHER or rules == base:
        return shape(rules.variant, rules.size)
    clues = {"sum": gettext("sum clues"), "mixed": gettext("mixed clues")}
    parts = (
        rules.clue != base.clue and clues.get(rules.clue, rules.clue),
        (None, gettext("parks"), gettext("two parks"))[rules.parks],
        rules.diagonals and gettext("diagonals"),
        rules.regions and gettext("regions"),
    )
    return gettext("{variant} with {parts}, {size}").format(
        variant=VARIANTS[base.variant],
        parts=all_of(part for part in parts if part),
        size=SIZE_NAMES[rules.size],
    )


def sizes_of(variant: Variant) -> str:
    sizes = all_of(SIZE_NAMES[size] for size in variant.sizes)
    return gettext("{variant} comes in {sizes}.").format(variant=VARIANTS[variant], sizes=sizes)


def clock_text(milliseconds: int, *, tenths: bool = False) -> str:
    """4:07 or 1:04:07, and with tenths 4:07.3."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    point = get_format("DECIMAL_SEPARATOR")
    return f"{whole}{point}{milliseconds // 100 % 10}" if tenths else whole


def rank_text(rank: int) -> str:
    """1st, 22nd and so on. Django's ordinals are HTML in French, and there take 21 for a first."""
    if rank == 1:
        return gettext("1st")
    endings = {1: _("{rank}st"), 2: _("{rank}nd"), 3: _("{rank}rd")}
    ending = None if rank % 100 in (11, 12, 13) else endings.get(rank % 10)
    return (ending or _("{rank}th")).format(rank=rank)
