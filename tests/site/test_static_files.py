"""The scripts that browsers are sent mean the same as their sources."""

import gzip
import re
import shutil
import subprocess
import urllib.request

import pytest
import tree_sitter_javascript
from rjsmin import jsmin
from tree_sitter import Language, Parser

from skyscrapers_site.serving import bundling, static

PARSER = Parser(Language(tree_sitter_javascript.language()))


def syntax(node):
    """The syntax tree, without comments or the space between tokens."""
    if not node.children:
        return node.text
    return node.type, [syntax(child) for child in node.children if child.type != "comment"]


def same_program(one, other):
    return syntax(PARSER.parse(one).root_node) == syntax(PARSER.parse(other).root_node)


def test_minifying_changes_no_script():
    scripts = {
        name: source.read_bytes()
        for name, source in static.sources().items()
        if name.startswith(("play/", "puzzles/", "site/")) and name.endswith(".js")
    }
    assert len(scripts) > 50
    changed = [name for name, text in scripts.items() if not same_program(text, jsmin(text))]
    assert not changed, "rJSmin drops the spaces of a template literal inside another one"


@pytest.mark.parametrize(
    ("other", "same"), [(b"f(`${`a b`}`)", True), (b"f(`${`ab`}`)", False), (b"f(`${`a", False)]
)
def test_the_comparison_sees_a_damaged_template_literal(other, same):
    assert same_program(b"f( `${ `a b` }` /* why */ )", other) == same


PROGRAM = {
    "a/main.js": """
        console.log("main", count(), other, all.count(), import.meta.url.endsWith("/a/main.js"));
        import { count, once as other } from "../lib/state.js";
        import * as all from "./again.js";
        import "./effect.js";
        const later = await import("../b/later.js");
        console.log(later.text, new later.Late().seen, (await import("./again.js")).count());
    """,
    "a/again.js": 'export { count } from "../lib/state.js"; console.log("again") // no newline',
    "a/effect.js": "console.log(\"import x from './y.js'\", /export {/.source);",
    "lib/state.js": """
        let n = 0;
        export function count() { return ++n; }
        const one = "é", two = await 2;
        export { one as once, two };
    """,
    "b/later.js": """
        import { count } from "../lib/state.js";
        export const unused = 0, text = `${import.meta.url.endsWith("/b/later.js")}`;
        export class Late { seen = count(); }
    """,
}


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_a_bundle_does_what_its_modules_do(tmp_path):
    def run(folder, files):
        for name, text in {**files, "package.json": b'{"type": "module"}'}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text)
        return sorted(subprocess.check_output(["node", folder / "a/main.js"]).splitlines())

    sources = {name: text.encode() for name, text in PROGRAM.items()}
    bundles = bundling.bundle(sources, wanted=[])
    (on_demand,) = set(bundles) - {"a/main.js"}
    assert b"++n" not in bundles[on_demand]  # the page has that module already
    printed = run(tmp_path / "bundled", bundles)
    assert printed == run(tmp_path / "plain", sources)
    assert b"true 3 4" in printed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("export let n = 0;", "x.js, line 1: Export only constants"),
        ("\nexport default function f() {}", "x.js, line 2: Export each thing by name"),
        ('export * from "./y.js";', "Export each thing by name"),
        ("export const { a } = {};", "Export each thing by name"),
        ('import y from "./y.js";', "Import by name"),
        ('import "./z.js";', "Import a module that exists"),
        ("import(`./y.js`);", "by a relative path in quotes"),
        ('import "./y.js";', "These import one another: x.js, y.js"),
        ("const = ;", "x.js has a syntax error"),
    ],
)
def test_what_cannot_be_bundled_is_named(text, message):
    with pytest.raises(bundling.BundlingError, match=message):
        bundling.bundle({"x.js": text.encode(), "y.js": b'import "./x.js";'}, wanted=["x.js"])


def test_a_file_is_sent_compressed_and_from_memory(new_site, bot, tmp_path):
    visitor = bot(new_site(SKYSCRAPERS_STATIC_DIR=str(tmp_path)))
    address = re.search(r'href="(/static/[^"]+\.css)"', visitor.get("/").text)[1]
    zipped = {"Accept-Encoding": "br, gzip"}
    plain = visitor.get(address).text
    assert ("@font-face" in plain, "@import" in plain) == (True, False)
    assert visitor.get(address, headers={"Range": "bytes=0-4"}).text == plain[:5]
    visitor.get(address, headers=zipped)
    shutil.rmtree(tmp_path)
    assert visitor.get(address).text == plain
    request = urllib.request.Request(visitor.site.url + address, headers=zipped)
    with urllib.request.urlopen(request) as response:
        assert gzip.decompress(response.read()).decode() == plain
