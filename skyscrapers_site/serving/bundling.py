"""Joining a script to the modules that it imports, so that a page needs few requests.

Each module becomes an async function that returns its exports. A page keeps one table of them, so a
module runs once however many bundles hold it. `import()` fetches a further bundle, which leaves out
what the page has by then.
"""

import hashlib
import json
import posixpath
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_ADDRESSES = Query(_JAVASCRIPT, "(call_expression function: (import)) @call (meta_property) @meta")

# It has no syntax that needs a module, so a page may also load a bundle as a classic script.
_BUNDLE = """"use strict";{
const $root = %s, $modules = (globalThis.$modules ??= {});
const $run = (name) => ($modules[name].exports ??= $modules[name]());
%s}
"""


class BundlingError(Exception):
    """A module is written in a way that cannot be bundled. The message says where and why."""


@dataclass(frozen=True)
class _OnDemand:
    name: str


@dataclass
class _Module:
    imports: list[str] = field(default_factory=list)
    body: list[str | _OnDemand] = field(default_factory=list)
    is_module: bool = False  # whether it has any syntax that a classic script lacks


def bundle(sources: Mapping[str, bytes], wanted: Collection[str]) -> dict[str, bytes]:
    """The files to serve: scripts that are `wanted` or that none imports, and those on demand."""
    modules = {name: _Reader(name, sources).read() for name in sources}
    imported = {name for module in modules.values() for name in module.imports}
    imported |= {p.name for m in modules.values() for p in m.body if isinstance(p, _OnDemand)}
    writer = _Writer(modules)
    for name, module in modules.items():
        if name in imported and name not in wanted:
            continue
        if module.is_module or name in imported:
            writer.files[name] = writer.text(name, frozenset(), f"$run({json.dumps(name)});")
        else:
            writer.files[name] = sources[name]
    return writer.files


class _Writer:
    def __init__(self, modules: Mapping[str, _Module]) -> None:
        self._modules = modules
        self.files: dict[str, bytes] = {}

    def text(self, entry: str, loaded: frozenset[str], ending: str = "") -> bytes:
        needed = [name for name in self._needs(entry) if name not in loaded]
        loaded = loaded.union(needed)
        definitions = ""
        for name in needed:
            body = "".join(
                part if isinstance(part, str) else self._import(part.name, loaded)
                for part in self._modules[name].body
            )
            definitions += f"$modules[{json.dumps(name)}] ??= async () => {{\n{body}}};\n"
        root = "../" * entry.count("/") or "./"
        return (_BUNDLE % (json.dumps(root), definitions + ending)).encode()

    def _import(self, name: str, loaded: frozenset[str]) -> str:
        run = f"$run({json.dumps(name)})"
        if name in loaded:
            return run
        text = self.text(name, loaded)
        file = f"{name.removesuffix('.js')}.{hashlib.sha256(text).hexdigest()[:8]}.js"
        self.files[file] = text
        return f"import($root + {json.dumps(file)}).then(() => {run})"

    def _needs(self, entry: str) -> list[str]:
        found: dict[str, None] = {}

        def visit(name: str, *importers: str) -> None:
            if name in importers:
                raise BundlingError(f"These import one another: {', '.join(importers)}.")
            if name not in found:
                for each in self._modules[name].imports:
                    visit(each, *importers, name)
                found[name] = None

        visit(entry)
        return list(found)


class _Reader:
    """Turns one module into the body of a function."""

    def __init__(self, name: str, sources: Mapping[str, bytes]) -> None:
        self._name, self._sources = name, sources
        self._module = _Module()
        self._exports: list[str] = []

    def read(self) -> _Module:
        source, module = self._sources[self._name], self._module
        program = Parser(_JAVASCRIPT).parse(source).root_node
        if program.has_error:
            raise BundlingError(f"{self._name} has a syntax error.")
        # Imports add their lines to the body as they are met, which puts them first.
        edits = sorted([*self._statements(program), *self._addresses(program)], key=lambda e: e[0])
        done = 0
        for start, end, replacement in edits:
            module.body += [source[done:start].decode(), replacement]
            done = end
        module.body += [source[done:].decode(), f"\n;return {{{', '.join(self._exports)}}};\n"]
        module.is_module = bool(edits)
        return module

    def _statements(self, program: Node) -> Iterator[tuple[int, int, str]]:
        for node in program.children:
            if node.type == "import_statement":
                self._import(node)
                yield node.start_byte, node.end_byte, ""
            elif node.type == "export_statement":
                declaration = self._export(node)
                yield node.start_byte, declaration.start_byte if declaration else node.end_byte, ""

    def _import(self, node: Node) -> None:
        names = "{}"
        for clause in _within(node, "import_clause"):
            for part in clause.named_children:
                if part.type == "namespace_import":
                    names = _text(part.named_children[0])
                elif part.type == "named_imports":
                    pairs = (a if a == b else f"{a}: {b}" for a, b in _aliases(part))
                    names = f"{{{', '.join(pairs)}}}"
                else:
                    raise self._error(node, "Import by name, not by default.")
        self._module.body.append(f"const {names} = {self._awaited(node)};\n")

    def _export(self, node: Node) -> Node | None:
        """Notes the names, and gives the declaration that stays, if there is one."""
        declaration = node.child_by_field_name("declaration")
        clauses = _within(node, "export_clause")
        if _within(node, "default") or not (declaration or clauses):
            raise self._error(node, "Export each thing by name.")
        if declaration is None:
            owner = f"({self._awaited(node)})." if node.child_by_field_name("source") else ""
            self._exports += [f"{alias}: {owner}{name}" for name, alias in _aliases(clauses[0])]
            return None
        if declaration.children[0].type in ("let", "var"):
            raise self._error(node, "Export only constants: importers would not see a change.")
        for declared in _within(declaration, "variable_declarator") or [declaration]:
            name = declared.child_by_field_name("name")
            if name is None or name.type != "identifier":
                raise self._error(node, "Export each thing by name.")
            self._exports.append(_text(name))
        return declaration

    def _addresses(self, program: Node) -> Iterator[tuple[int, int, str | _OnDemand]]:
        found = QueryCursor(_ADDRESSES).captures(program)
        for call in found.get("call", []):
            arguments = _within(call, "arguments")[0].named_children
            yield call.start_byte, call.end_byte, _OnDemand(self._resolve(arguments[0]))
        for meta in found.get("meta", []):
            if _text(meta) == "import.meta":
                url = f"new URL($root + {json.dumps(self._name)}, import.meta.url).href"
                yield meta.start_byte, meta.end_byte, f"({{url: {url}}})"

    def _awaited(self, statement: Node) -> str:
        name = self._resolve(_within(statement, "string")[0])
        self._module.imports.append(name)
        return f"await $run({json.dumps(name)})"

    def _resolve(self, address: Node) -> str:
        path = posixpath.join(posixpath.dirname(self._name), _text(address)[1:-1])
        name = posixpath.normpath(path)
        if address.type != "string" or name not in self._sources:
            raise self._error(address, "Import a module that exists, by a relative path in quotes.")
        return name

    def _error(self, node: Node, remedy: str) -> BundlingError:
        return BundlingError(f"{self._name}, line {node.start_point.row + 1}: {remedy}")


def _aliases(names: Node) -> Iterator[tuple[str, str]]:
    """From `{a, b as c}`, the pairs (a, a) and (b, c)."""
    for specifier in _within(names, "import_specifier") + _within(names, "export_specifier"):
        yield _text(specifier.named_children[0]), _text(specifier.named_children[-1])


def _within(node: Node, kind: str) -> list[Node]:
    return [child for child in node.children if child.type == kind]


def _text(node: Node) -> str:
    return (node.text or b"").decode()
