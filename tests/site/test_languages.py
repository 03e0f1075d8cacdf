"""Every sentence reaches a translator, and the translation comes back."""

import json
import re
import shutil
import subprocess
from io import StringIO

import polib
import pytest
from django.core.management import CommandError, call_command

from skyscrapers_site.languages import catalogues, extraction, placeholders, scripts
from skyscrapers_site.serving import static
from skyscrapers_site.settings import environment
from tests.languages import SHIPPED, write

SPEAK = """
const { ngettext } = await import("./play/lib/i18n.js");
const { geometry } = await import("./play/rules/geometry.js");
const hints = [1, 3, 5, 22].map((n) => ngettext(/* why */ "a hint", "{count} hints", n));
console.log(JSON.stringify([geometry({ size: 4, box: null }).cellName(1), ...hints]));
"""
POLISH = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")
def test_we_find_every_string_that_gnu_gettext_does(tmp_path, monkeypatch, settings):
    for app in ("play", "puzzles", "skyscrapers_site"):
        unwanted = shutil.ignore_patterns("__pycache__", "migrations", "locale", "*.ttf")
        shutil.copytree(extraction.ROOT / app, tmp_path / app, ignore=unwanted)
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    monkeypatch.chdir(tmp_path)
    for domain in catalogues.DOMAINS:
        call_command("makemessages", domain=domain, locale=["fr"], verbosity=0)
        theirs = polib.pofile(str(catalogues.path_in(tmp_path / "locale", "fr", domain)))
        ours = {(e.msgctxt, e.msgid, e.msgid_plural) for e in extraction.entries(domain)}
        assert len(theirs) > 300
        assert {(e.msgctxt, e.msgid, e.msgid_plural) for e in theirs} - ours == set()


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_a_script_speaks_with_the_languages_own_plurals(tmp_path):
    words = {
        "row {row}, column {column}": 'rząd "{row}"\n{column}',
        ("a hint", "{count} hints"): ["jedna", "{count} wskazówki", "{count} wskazówek"],
    }
    write(tmp_path / "own", "pl", "djangojs", words, POLISH)
    _, (compiled,) = catalogues.prepare([tmp_path / "own"], tmp_path / "cache")
    sources = {
        name: path.read_bytes()
        for name, path in static.sources().items()
        if name.startswith(("play/lib/", "play/rules/"))
    }
    sources |= {"speak.js": SPEAK.encode(), "package.json": b'{"type": "module"}'}
    catalogue = catalogues.path_in(compiled, "pl", "djangojs", "mo")
    for name, text in scripts.translated(sources, catalogue).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text)
    spoken = json.loads(subprocess.check_output(["node", tmp_path / "speak.js"]))
    assert spoken == ['rząd "1"\n2', "jedna", "3 wskazówki", "5 wskazówek", "22 wskazówki"]


def test_an_operator_corrects_one_entry_and_a_wrong_one_changes_nothing(tmp_path):
    shipped, own = tmp_path / "shipped", tmp_path / "own"
    write(shipped, "de", "django", {"Play": "Spiel", "Learn": "Lernen", "{n} left": "noch {n}"})
    write(own, "de", "django", {"Play": "Spielen", "Learn": "", "{n} left": "noch {m}"})
    write(own, "pt_BR", "django", {})
    languages, (compiled,) = catalogues.prepare([shipped, own], tmp_path / "cache")
    assert languages == [("en", "English"), ("de", "Deutsch"), ("pt-br", "Português Brasileiro")]
    read = polib.mofile(str(catalogues.path_in(compiled, "de", "django", "mo")))
    assert {entry.msgstr for entry in read} == {"Spielen", "Lernen", "noch {n}"}
    (fault,) = catalogues.faults_in(compiled)
    assert re.search(r"django.po, line \d+: 'noch \{m\}' has \{m\}", fault)
    write(own, "de", "django", {"Play": "Los"})
    assert catalogues.prepare([shipped, own], tmp_path / "cache")[1] != [compiled]


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("de/LC_MESSAGES/django.po", '\ufeffmsgid "Play"\r\nmsgstr "Spiel\u00e9"\r\n'.encode(), ""),
        ("de/django.po", b'msgid "Play"\nmsgstr "Spiel"', ""),
        ("de/django.po", b'msgid "Play"\nSpiel', "line 2"),
        ("de/django.po", b'msgid "Play"\nmsgstr "L\xf6sen"', "Save it as UTF-8"),
        ("de/django.po", b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n;"', "Plural-Forms"),
        ("de/django.po", b'msgid ""\nmsgstr "Plural-Forms: nplurals=1; plural=a();"', "Plural-F"),
        ("de.po", b"", "Name it like"),
    ],
)
def test_a_file_is_read_or_its_fault_is_named(tmp_path, monkeypatch, name, content, problem):
    monkeypatch.setattr(environment, "problems", [])
    monkeypatch.setattr(catalogues, "SHIPPED", tmp_path / "none")
    (tmp_path / "own" / name).parent.mkdir(parents=True)
    (tmp_path / "own" / name).write_bytes(content)
    languages, _ = environment.languages(tmp_path / "own", tmp_path / "cache")
    assert (len(languages), len(environment.problems)) == ((1, 1) if problem else (2, 0))
    assert problem in "".join(environment.problems)


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("{a} and {b}", "{b}と{a}", ""),
        ("Half", "50 %", ""),
        ("{a} and {b}", "{a}", "lacks {b}"),
        ("{a}", "{a} }", "has }"),
        ("{a}", "{a.__class__}", "has {a.__class__}"),
        ("%(n)s done", "%(n) fertig", "has %(n)"),
        ("%(n)s done", "%(n)s 100 % fertig", "has %"),
        ('<a href="%(url)s">Go</a>', '<a href="%(url)s">Los', "lacks </a"),
        (("{count} move", "{count} moves"), ["ein Zug", "{count} Züge"], ""),
        (("{who}: {count}", "{who}: {count}"), ["{count}", "{who}"], "lacks {who}"),
        (("a move", "moves"), ["Zug"], "needs 2 plural forms"),
    ],
)
def test_a_mismatched_placeholder_is_named(tmp_path, english, translation, fault):
    (entry,) = catalogues.read(write(tmp_path, "de", "django", {english: translation}))
    found = placeholders.fault_in(entry, 2)
    assert (fault in found, bool(found)) == (True, bool(fault))


def test_each_shipped_language_is_offered_and_says_how_it_was_made(settings):
    assert [code for code, _ in settings.LANGUAGES] == ["en", *SHIPPED]
    for code in SHIPPED:
        for domain in catalogues.DOMAINS:
            header = catalogues.read(catalogues.path_in(catalogues.SHIPPED, code, domain)).header
            assert "model-translated" in header.lower()
            assert "docs/languages.md" in header


def test_the_check_fails_until_every_string_for_players_is_translated(
    tmp_path, settings, monkeypatch
):
    monkeypatch.setattr(catalogues, "SHIPPED", tmp_path / "none")
    settings.LOCALE_DIR = tmp_path

    def run(*arguments):
        call_command("translations", *arguments, stdout=said)

    said = StringIO()
    path = write(tmp_path, "pl", "django", {"Leaders": "Liderzy", "Gone": "Nie ma"}, None)
    run("update", "PL")
    catalogue = catalogues.read(path)
    assert catalogue.find("Leaders").msgstr == "Liderzy"
    assert [entry.msgid for entry in catalogue.obsolete_entries()] == ["Gone"]
    assert "n%10" in catalogue.metadata["Plural-Forms"]
    with pytest.raises(CommandError, match="missing or wrong"):
        run("check")
    assert "pl lacks 'Reconnecting…', from play/static/" in said.getvalue()
    assert "lacks 'Leaders'" not in said.getvalue()
    assert "lacks 'The bench'" not in said.getvalue()

    for path in tmp_path.rglob("*.po"):
        catalogue = catalogues.read(path)
        for entry in catalogue:
            entry.msgstr = "" if entry.msgid_plural or entry.comment else entry.msgid
            entry.msgstr_plural = dict.fromkeys(entry.msgstr_plural, entry.msgid_plural)
        catalogue.save()
    run("check")


def test_a_switch_is_offered_only_among_several_and_never_leads_away(client, settings, db):
    settings.LANGUAGES = [("en", "English")]
    assert "/language/" not in client.get("/learn/").text
    assert client.get("/language/de/").status_code == 404
    settings.LANGUAGES = [("en", "English"), ("de", "Deutsch")]
    assert client.get("/language/de/", headers={"Referer": "https://else.invalid/"}).url == "/"
    assert '<html lang="de"' in client.get("/learn/", headers={"Accept-Language": "en"}).text
