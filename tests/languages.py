"""Catalogues for tests."""

from functools import cache

import polib

from skyscrapers_site.languages import catalogues

SHIPPED = ["de", "es", "fr", "ja"]


@cache
def shipped_words(code, domain="django"):
    """By their English, read from the source and not from what the site compiled."""
    file = catalogues.read(catalogues.path_in(catalogues.SHIPPED, code, domain))
    return {entry.msgid: entry.msgstr for entry in file.translated_entries() if not entry.msgctxt}


def write(folder, code, domain, words, plurals=catalogues.ENGLISH_PLURALS):
    """A plural's key is its two English forms, and its value a list."""
    file = polib.POFile()
    file.metadata = {"Plural-Forms": plurals} if plurals else {}
    for english, text in words.items():
        if isinstance(english, tuple):
            forms = dict(enumerate(text))
            file.append(
                polib.POEntry(msgid=english[0], msgid_plural=english[1], msgstr_plural=forms)
            )
        else:
            file.append(polib.POEntry(msgid=english, msgstr=text))
    path = catalogues.path_in(folder, code, domain)
    path.parent.mkdir(parents=True, exist_ok=True)
    file.save(str(path))
    return path
