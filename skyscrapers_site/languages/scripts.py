"""The strings in a script, and the script with translations in their place.

So a page loads no catalogue: each bundle holds its own sentences, in one language.
"""

import ast
import json
from collections.abc import Iterator
from pathlib import Path

import polib
import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from skyscrapers_site.languages import catalogues

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_CALLS = Query(
    _JAVASCRIPT,
    """(call_expression function: (identifier) @name (#any-of? @name "gettext" "ngettext")
        arguments: (arguments) @arguments)""",
)
_ENGLISH_RULE = b"const pluralForm = (n) => Number(n !== 1);"  # in lib/i18n.js


def calls(source: bytes) -> Iterator[list[Node]]:
    """For each call, the arguments that are its English: one, or a singular and a plural."""
    if b"gettext(" not in source:
        return
    for _, found in QueryCursor(_CALLS).matches(Parser(_JAVASCRIPT).parse(source).root_node):
        arguments = [each for each in found["arguments"][0].named_children if not each.is_extra]
        yield arguments[: 2 if found["name"][0].text == b"ngettext" else 1]


def text_of(literal: Node) -> str:
    """Raises `ValueError` for anything but a string in quotes."""
    if literal.type != "string":
        raise ValueError
    return str(ast.literal_eval((literal.text or b"").decode()))


def translated(sources: dict[str, bytes], compiled: Path) -> dict[str, bytes]:
    catalogue = polib.mofile(str(compiled))
    entries = {entry.msgid: entry for entry in catalogue}
    rule = catalogues.plural_rule(catalogue.metadata["Plural-Forms"])[1]
    own_rule = f"const pluralForm = (n) => Number({rule});".encode()

    def translate(source: bytes) -> bytes:
        for literals in sorted(calls(source), key=lambda call: -call[0].start_byte):
            if entry := entries.get(text_of(literals[0])):
                forms = [text for _, text in sorted(entry.msgstr_plural.items())]
                if bool(forms) == (len(literals) == 2):
                    words = [forms, ""] if forms else [entry.msgstr]
                    new = json.dumps(words, ensure_ascii=False)[1:-1].encode()
                    start, end = literals[0].start_byte, literals[-1].end_byte
                    source = source[:start] + new + source[end:]
        return source.replace(_ENGLISH_RULE, own_rule)

    return {name: translate(source) for name, source in sources.items()}
