"""`import_puzzles` and `export_puzzles`."""

import io
import json
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from puzzles import formats
from puzzles.curating import importing
from puzzles.engine import count_solutions
from puzzles.engine.ruleset import ruleset
from puzzles.models import Change, Collection, Placement, Puzzle
from puzzles.workers.analysis import Analysis
from tests import corpus, curators, samples

pytestmark = pytest.mark.django_db


def run(*arguments):
    """All that a command says, with its closing error if it has one."""
    said = io.StringIO()
    try:
        call_command(*map(str, arguments), stdout=said, stderr=said)
    except CommandError as error:
        said.write(f"CommandError: {error}")
    return said.getvalue()


@pytest.fixture
def file(tmp_path):
    def write(text, name="puzzles.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def mixed(file):
    good = samples.sample()
    values = [good.puzzle, curators.NO_SOLUTION, curators.ambiguous(), curators.PAST_THE_LADDER]
    lines = [formats.write(value, "towers") for value in (*values, curators.turned(good.puzzle))]
    return file("\n".join([lines[0], "4:1/2/3", *lines[1:]]))


def test_every_verdict_is_given_and_a_dry_run_stores_nothing(mixed):
    said = run("import_puzzles", mixed, "--dry-run").replace(str(mixed), "F")
    assert f"F:1: Unique. Easy, effort {samples.sample().rating.effort}." in said
    assert "F:2: Unreadable. " in said
    assert "F:3: No solution. " in said
    assert "F:4: Several solutions. Two of them differ in " in said
    first, second = (
        " ".join(map(str, s[:4])) for s in count_solutions(curators.ambiguous()).solutions
    )
    assert f"\n    {first}    {second}\n" in said
    assert "F:5: Unique, but past the ladder. " in said
    assert "F:6: Duplicate. The same as puzzle 1 of F" in said
    assert "Would add 4, but this is a dry run" in said
    assert "CommandError: Not everything was read" in said
    assert not Puzzle.objects.exists()


def test_a_spent_budget_is_undecided_and_never_published():
    (finding,) = importing.read(samples.text_of(samples.sample()), None)
    importing.check(finding, lambda _: Analysis(None, (samples.sample().solution,), None))
    importing.store(finding, importing.Destination("Imported.", publish=True))
    assert (finding.verdict, finding.puzzle.status, finding.puzzle.solution) == (
        "undecided",
        "draft",
        "",
    )


def test_a_bad_puzzle_or_file_costs_no_other_and_importing_twice_adds_nothing(mixed, file):
    said = run("import_puzzles", "missing.txt", file("", "empty.txt"), mixed, "--publish")
    assert "Cannot read missing.txt" in said
    assert "the text is empty" in said
    statuses = list(Puzzle.objects.order_by("pk").values_list("status", flat=True))
    assert statuses == ["published", "draft", "draft", "published"]
    logged = Change.objects.count()
    assert "Added 0 (duplicate: 5; unreadable: 1)" in run("import_puzzles", mixed)
    assert (Puzzle.objects.count(), Change.objects.count()) == (4, logged)


def test_a_list_of_clues_needs_its_format_named(file):
    puzzle = samples.sample().puzzle
    path = file(formats.write(puzzle, "clockwise"))
    assert "Unreadable" in run("import_puzzles", path)
    run("import_puzzles", path, "--format", "clockwise")
    assert Puzzle.objects.get().value == puzzle


def test_an_import_takes_over_the_stock_that_it_matches(file):
    same, mirrored = samples.stored(), samples.stored()
    run(
        "import_puzzles",
        file(formats.write_all([same.value, curators.turned(mirrored.value)], "json")),
    )
    assert Puzzle.objects.in_library().count() == 2
    assert Puzzle.objects.get(pk=same.pk).status == "draft"
    assert not Puzzle.objects.filter(status="stock")


def library():
    columns = ("variant", "clues", "givens", "solution", "title", "author", "source", "status")
    collections = [
        (
            c.title,
            c.description,
            c.audience,
            str(c.group),
            [p.puzzle.clues for p in c.placements.all()],
        )
        for c in Collection.objects.all()
    ]
    return sorted(Puzzle.objects.values_list(*columns)), collections


@pytest.mark.parametrize(("limit", "value"), [("MAX_PUZZLES", 2), ("MAX_BYTES", 700)])
def test_a_library_too_large_for_one_file_moves_whole(limit, value, tmp_path, monkeypatch):
    puzzles = [
        curators.kept(title='Zoë’s "first"', author="山田", source="Club night"),
        curators.kept(samples.sample(6, variant="sudoku").puzzle, "retired"),
        curators.kept(curators.ambiguous(), "draft"),
        curators.kept(status="draft"),
        curators.kept(),
    ]
    curators.collected("Winter", *puzzles[::-1], description="Short\nones.", group="Premium")
    curators.collected("Spring", puzzles[3], puzzles[0], audience="accounts")
    before = library()
    monkeypatch.setattr(formats, limit, value)
    assert "Give --output" in run("export_puzzles")
    run("export_puzzles", "--output", tmp_path / "library.json")
    files = sorted(tmp_path.glob("library-*.json"))
    assert len(files) >= 3
    assert all(path.stat().st_size <= formats.MAX_BYTES for path in files)
    Puzzle.objects.all().delete()
    Collection.objects.all().delete()
    run("import_puzzles", *reversed(files), *files)
    assert library() == before


def test_a_file_cannot_open_a_collection_that_is_closed_here(file):
    closed = curators.collected("Winter", group="Premium")
    entry = formats.Entry(samples.sample().puzzle, collections=(formats.Membership("Winter"),))
    run("import_puzzles", file(formats.write(entry, "json")))
    assert Placement.objects.get().collection.group == closed.group
    mistyped = replace(entry, collections=(formats.Membership("Spring", audience="acounts"),))
    assert "The audience of" in run("import_puzzles", file(formats.write(mistyped, "json")))


@pytest.mark.parametrize("name", formats.FORMATS)
def test_every_format_exports_what_it_can_hold_and_never_the_stock(name):
    samples.stored()
    samples.stored(status="unlisted")
    puzzle = curators.kept(samples.sample().puzzle)
    assert formats.read_one(run("export_puzzles", "--format", name), name).puzzle == puzzle.value


def test_what_a_format_cannot_hold_is_named():
    plain, mini = (
        curators.kept(),
        curators.kept(samples.sample(6, variant="sudoku").puzzle, title="Mini"),
    )
    said = run("export_puzzles", "--format", "towers")
    assert formats.write(plain.value, "towers") in said
    assert f"Left out Mini (no. {mini.pk}). The towers format has no boxes" in said
    assert "CommandError: Puzzles left out: 1." in said


def test_two_solutions_are_printed_with_their_parks(tmp_path):
    value = replace(curators.under(ruleset(4, parks=1)), clues=(0,) * 16, givens=(0,) * 16)
    (tmp_path / "parks.json").write_text(formats.write(value, "json"), "utf-8")
    rows = run("import_puzzles", str(tmp_path / "parks.json")).splitlines()[1:5]
    assert [sorted(row.split()) for row in rows] == [list("112233PP")] * 4


def test_exporting_a_collection_or_a_status():
    first, second = curators.kept(title="A"), curators.kept(title="B", status="draft")
    curators.kept(title="C")
    curators.collected("Winter", second, first)

    def titles(*arguments):
        return "".join(each["title"] for each in json.loads(run("export_puzzles", *arguments)))

    assert (titles("--collection", "Winter"), titles("--status", "published")) == ("BA", "AC")
    assert "There is no collection “Fall”" in run("export_puzzles", "--collection", "Fall")


@corpus.needs_corpus
def test_a_published_variant_is_stored_under_its_own_rules_or_not_at_all(file):
    played = {each["id"]: each["rules"] for each in corpus.records("rulesets.jsonl")}
    records = corpus.records("other-rules.jsonl")
    run("import_puzzles", *(file(r["original"], f"{n}.txt") for n, r in enumerate(records)))
    expected = [
        {key: part for key, part in played[r["id"]].items() if part}
        for r in records
        if r["id"] in played
    ]
    assert 0 < len(expected) < len(records)
    assert [puzzle.value.rules.parts for puzzle in Puzzle.objects.order_by("pk")] == expected
    assert not Puzzle.objects.filter(solution="")


@pytest.mark.parametrize(("written", "status"), [(" Published", "published"), ([1], "draft")])
def test_a_status_is_read_in_any_case_and_an_unknown_one_is_a_draft(file, written, status):
    data = formats.to_dict(samples.sample().puzzle) | {"status": written}
    run("import_puzzles", file(json.dumps(data)))
    assert Puzzle.objects.get().status == status
