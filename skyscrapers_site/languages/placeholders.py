"""Whether a translation has the blanks that the code will fill in."""

import re

import polib

_BRACES = r"\{[^{}]*\}|[{}]"
_PERCENTS = r"%%|%(?:\(\w+\))?[\d.]*[a-z]?"
_TAGS = r"</?\w+"
# A plural's form may say the number in words, as in "one move".
_COUNT = re.compile(r"\{(count|n|number)\}|%\((count|counter|n)\)[sd]")


def fault_in(entry: polib.POEntry, forms: int) -> str:
    english = [entry.msgid, entry.msgid_plural] if entry.msgid_plural else [entry.msgid]
    if entry.msgid_plural and sorted(entry.msgstr_plural) != list(range(forms)):
        return f"{entry.msgid!r} needs {forms} plural forms."
    # Where no % is filled in, as in "50 %", it is only a sign.
    has_percents = re.search(r"%[(%sd]", "".join(english))
    pattern = "|".join([_BRACES, _TAGS, *([_PERCENTS] if has_percents else [])])
    first, *others = (_blanks(pattern, text) for text in english)
    allowed, needed = first.union(*others), first.intersection(*others)
    if others:
        needed = {each for each in needed if not _COUNT.fullmatch(each)}
    for text in entry.msgstr_plural.values() if others else [entry.msgstr]:
        used = _blanks(pattern, text)
        if unknown := used - allowed:
            return f"{text!r} has {' '.join(sorted(unknown))}, which the English has not."
        if missing := needed - used:
            return f"{text!r} lacks {' '.join(sorted(missing))}."
    return ""


def _blanks(pattern: str, text: str) -> set[str]:
    """`{limit:,}` groups digits with commas, so a language may leave that out."""
    return set(re.findall(pattern, text.replace(":,}", "}"))) - {"%%"}
