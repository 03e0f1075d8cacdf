"""Catalogues for tests."""

import polib

from skyscrapers_site.languages import catalogues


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
