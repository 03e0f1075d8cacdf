"""The scripts that browsers are sent mean the same as their sources."""

import pytest
import tree_sitter_javascript
from tree_sitter import Language, Parser

from skyscrapers_site.serving import static

PARSER = Parser(Language(tree_sitter_javascript.language()))


def syntax(node):
    """The syntax tree, without comments or the space between tokens."""
    if not node.children:
        return node.text
    return node.type, [syntax(child) for child in node.children if child.type != "comment"]


def same_program(one, other):
    return syntax(PARSER.parse(one).root_node) == syntax(PARSER.parse(other).root_node)


def test_minifying_changes_no_script(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path / "static"
    static.collect()
    sent = settings.STATIC_ROOT / static.version()
    scripts = {
        name: (source.read_bytes(), (sent / name).read_bytes())
        for name, source in static.sources().items()
        if source.suffix == ".js"
    }
    minified = {name: pair for name, pair in scripts.items() if pair[0] != pair[1]}
    assert len(minified) > 50
    changed = [name for name, pair in minified.items() if not same_program(*pair)]
    assert not changed, "rJSmin drops the spaces of a template literal inside another one"


@pytest.mark.parametrize(
    ("other", "same"), [(b"f(`${`a b`}`)", True), (b"f(`${`ab`}`)", False), (b"f(`${`a", False)]
)
def test_the_comparison_sees_a_damaged_template_literal(other, same):
    assert same_program(b"f( `${ `a b` }` /* why */ )", other) == same
