"""Bringing a language's files into step with the source, and saying what they lack."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import django.conf.locale
import polib

from skyscrapers_site.languages import catalogues, extraction
from skyscrapers_site.languages.catalogues import key_of

_DJANGOS = Path(django.conf.locale.__file__).parent


def update(folder: Path, code: str, domain: str) -> Path:
    """List every string in the file. What it has is kept, even for a string that has gone."""
    path = catalogues.path_in(folder, code, domain)
    file = catalogues.read(path) if path.exists() else polib.POFile()
    file.encoding, file.wrapwidth = "utf-8", 100
    file.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    file.metadata.setdefault("Language", catalogues.locale_of(code))
    forms = catalogues.plural_rule(file.metadata.setdefault("Plural-Forms", _plurals_of(code)))[0]
    old = {key_of(entry): entry for entry in file}
    file[:] = extraction.entries(domain)
    for entry in file:
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(forms), "")
        if before := old.get(key_of(entry)):
            entry.tcomment, entry.flags = before.tcomment, before.flags
            if bool(before.msgid_plural) == bool(entry.msgid_plural):
                entry.msgstr, entry.msgstr_plural = before.msgstr, before.msgstr_plural
                del old[key_of(entry)]
    for entry in old.values():
        entry.obsolete = True
        if entry.msgstr or any(entry.msgstr_plural.values()):
            file.append(entry)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    file.save(str(draft))
    return draft.replace(path)


def _plurals_of(code: str) -> str:
    for folder in (catalogues.SHIPPED, _DJANGOS):
        for each in (code, code.partition("-")[0]):
            with suppress(catalogues.CatalogueError, KeyError):
                path = catalogues.path_in(folder, each, "django")
                return catalogues.read(path).metadata["Plural-Forms"]
    return catalogues.ENGLISH_PLURALS


def shortcomings(folders: Sequence[Path]) -> Iterator[str]:
    """Each mismatched placeholder, and each string for players that a language lacks."""
    found = catalogues.find(folders)
    for domain in catalogues.DOMAINS:
        wanted = [each for each in extraction.entries(domain) if not each.comment]
        for code in sorted({code for code, _ in found}):
            catalogue, faults = catalogues.merged(found.get((code, domain), []))
            yield from faults
            have = {(key_of(entry), entry.msgid_plural) for entry in catalogue}
            for entry in wanted if code != "en" else ():
                if (key_of(entry), entry.msgid_plural) not in have:
                    yield f"{code} lacks {entry.msgid!r}, from {entry.occurrences[0][0]}."
