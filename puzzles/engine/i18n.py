"""Translation without Django: sentences are English until a host installs its catalogue."""

from collections.abc import Iterable
from gettext import NullTranslations
from typing import Protocol
from unicodedata import east_asian_width


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


_translations: Translations = NullTranslations()


def install(translations: Translations) -> None:
    global _translations
    _translations = translations


def gettext(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translations.ngettext(singular, plural, number)


def is_wide(character: str) -> bool:
    """Whether it fills a square, as the letters and stops of Japanese and Chinese do."""
    return east_asian_width(character) in "WF"


def joined(sentences: Iterable[str]) -> str:
    """One after another, with a space unless a wide stop, such as “。”, has its own."""
    text = ""
    for sentence in filter(None, sentences):
        text += f" {sentence}" if text and not is_wide(text[-1]) else sentence
    return text


def comma() -> str:
    """What stands between the items of a list. A language that needs no spaces has its own."""
    return ", " if " " in gettext("{others} and {last}") else "、"
