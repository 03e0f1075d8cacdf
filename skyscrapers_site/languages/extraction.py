"""Every marked string in the installed source."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib
from django.utils.translation.template import templatize

from skyscrapers_site.languages import scripts
from skyscrapers_site.languages.catalogues import CatalogueError, Key

ROOT = Path(__file__).parent.parent.parent
_APPS = ("play", "puzzles", "skyscrapers_site")
# By function, which of a message's parts its first arguments are.
_FUNCTIONS = {
    "_": ("text",),
    "gettext": ("text",),
    "gettext_noop": ("text",),
    "ngettext": ("text", "plural"),
    "pgettext": ("context", "text"),
    "npgettext": ("context", "text", "plural"),
}
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_TEMPLATE_CALL = re.compile(rf"\b(n?p?gettext|_)\(({_STRING}(?:, {_STRING})*)")
# Only staff read what these say, so a language is whole without them.
_FOR_STAFF = re.compile(
    r"(^|/)(admin|admin_site|curating|management)(/|\.py$)|^skyscrapers_site/branding/\w+\.py$"
)
STAFF_NOTE = "Only the admin shows this, so it may stay English."


class Message(NamedTuple):
    text: str
    plural: str = ""
    context: str | None = None


def entries(domain: str, root: Path = ROOT) -> list[polib.POEntry]:
    found: dict[Key, polib.POEntry] = {}
    readers = {".js": _in_script} if domain == "djangojs" else _SERVER_READERS
    for path in sorted(path for app in _APPS for path in (root / app).rglob("*")):
        if path.suffix not in readers or "migrations" in path.parts:
            continue
        name = path.relative_to(root).as_posix()
        for text, plural, context in readers[path.suffix](path):
            new = polib.POEntry(msgid=text, msgctxt=context, comment=STAFF_NOTE)
            entry = found.setdefault((context, text), new)
            entry.msgid_plural = entry.msgid_plural or plural
            # With no line numbers, a catalogue changes only when its strings do.
            entry.occurrences = sorted({*entry.occurrences, (name, "")})
            entry.comment = entry.comment if _FOR_STAFF.search(name) else ""
    return list(found.values())


def _in_python(path: Path) -> Iterator[Message]:
    calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
        parts = _FUNCTIONS.get(name.removesuffix("_lazy"), ())
        values = [getattr(argument, "value", None) for argument in call.args[: len(parts)]]
        if values and all(isinstance(value, str) for value in values):
            yield Message(**dict(zip(parts, map(str, values), strict=True)))


def _in_template(path: Path) -> Iterator[Message]:
    calls = templatize(path.read_text("utf-8"), origin=str(path))
    for name, arguments in _TEMPLATE_CALL.findall(calls):
        values = ast.literal_eval(f"[{arguments}]")
        yield Message(**dict(zip(_FUNCTIONS[name], values, strict=True)))


def _in_script(path: Path) -> Iterator[Message]:
    for literals in scripts.calls(path.read_bytes()):
        try:
            yield Message(*map(scripts.text_of, literals))
        except ValueError:
            line = literals[0].start_point.row + 1
            raise CatalogueError(f"{path}, line {line}: give gettext a string in quotes.") from None


_SERVER_READERS = {".py": _in_python, ".html": _in_template, ".txt": _in_template}
