"""Importing, generating, exporting and printing from the admin."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from puzzles import formats
from puzzles.admin import outputs
from puzzles.curating import jobs
from puzzles.models import Job, Puzzle
from tests import curators, samples
from tests.curators import JOBS, PUZZLES
from tests.players import HOSTILE


def preview(curator, **fields):
    address = curator.post(f"{JOBS}import/", fields).url
    curators.work()
    return address, curator.get(address).text


def test_the_preview_gives_every_verdict_before_anything_is_stored(curator):
    known, good = curators.kept(title="Known"), samples.fresh().puzzle
    values = [
        curators.NO_SOLUTION,
        curators.ambiguous(),
        curators.PAST_THE_LADDER,
        curators.turned(known.value),
    ]
    text = formats.write_all([formats.Entry(good, HOSTILE), *values], "text") + "\n4:1/2/3"
    file = SimpleUploadedFile("club.txt", text.encode("utf-16"))
    address, page = preview(curator, file=file)
    for verdict in ("unique", "none", "several", "past", "duplicate", "unreadable"):
        assert page.count(f'data-verdict="{verdict}"') == 1
    assert f"turned or mirrored, as Known (no. {known.pk})" in page
    assert f"Puzzle 6, line {text.count(chr(10)) + 1}" in page
    assert "Another solution" in page
    assert HOSTILE not in page
    assert curator.get(f"{address}?verdict=none").text.count("data-verdict") == 1
    assert Puzzle.objects.count() == 1

    collection = curators.collected("Winter")
    for _click in range(2):
        curator.post(address, {"publish": "on", "collection": collection.pk})
    curators.work()
    assert "4 puzzles were added." in curator.get(address).text
    statuses = [place.puzzle.status for place in collection.placements.all()]
    assert statuses == ["published", "draft", "draft", "published", "published"]
    assert Puzzle.objects.get(title=HOSTILE).changes.last().user == curator.user
    assert curator.get(f"{PUZZLES}?job={Job.objects.get().pk}").context["cl"].result_count == 4


def test_a_discarded_preview_stores_nothing(curator):
    address, _ = preview(curator, text=samples.text_of(samples.sample()))
    curator.post(address, {"stop": ""})
    curator.post(address, {})
    curators.work()
    assert not Puzzle.objects.exists()


def test_a_large_import_waits_for_the_worker_and_shows_progress(curator):
    text = samples.text_of(samples.sample()) + "\n" * jobs.SMALL_BYTES
    address = curator.post(f"{JOBS}import/", {"text": text}).url
    progress = address.replace("change", "progress")
    assert "<progress" in curator.get(address).text
    assert curator.get(progress).json()["stage"] == "reading"
    curators.work()
    assert curator.get(progress).json().items() >= {"stage": "preview", "done": 1}.items()


def test_input_past_a_limit_is_refused_with_the_cause(curator, monkeypatch):
    assert "Choose a file or paste" in curator.post(f"{JOBS}import/", {"text": " "}).text
    assert "Upload it" in curator.post(f"{JOBS}import/", {"text": "x" * 500_001}).text
    assert "more than 10,000 puzzles" in preview(curator, text="4:1///////////////\n" * 10_001)[1]
    monkeypatch.setattr(formats, "MAX_BYTES", 10)
    file = SimpleUploadedFile("big.txt", b"x" * 11)
    assert "larger than" in curator.post(f"{JOBS}import/", {"file": file}).text


def test_generating_more_like_a_puzzle(curator):
    model = curators.kept(samples.fresh(5, "medium", symmetric=True).puzzle)
    form = curator.get(f"{JOBS}generate/?like={model.pk}").context["form"]
    fields = {field.name: field.value() for field in form if field.value()}
    kind = {"shape": "skyscrapers-5", "level": "medium", "givens": "auto", "symmetric": True}
    assert fields == kind | {"count": 50}
    address = curator.post(f"{JOBS}generate/", fields | {"count": 2}).url
    curators.work()
    assert "2 puzzles were added." in curator.get(address).text
    assert (
        Puzzle.objects.filter(size=5, level="medium", status="draft", symmetric=True).count() == 2
    )


def act(curator, action, *puzzles, query="", **fields):
    fields |= {"action": action, "_selected_action": [puzzle.pk for puzzle in puzzles]}
    return curator.post(PUZZLES + query, fields).url


@pytest.mark.parametrize("name", formats.FORMATS)
def test_exporting_what_is_ticked(curator, name):
    chosen, _ = curators.kept(samples.sample().puzzle), curators.kept()
    response = curator.post(act(curator, "export", chosen), {"format": name})
    assert formats.read_one(response.content, name).puzzle == chosen.value


def test_exporting_across_pages_follows_the_filter_and_zips_several_files(curator, monkeypatch):
    drafts = [curators.kept(status="draft") for _ in range(3)]
    curators.kept()
    monkeypatch.setattr(formats, "MAX_PUZZLES", 2)
    address = act(curator, "export", drafts[0], query="?status=draft", select_across="1")
    archive = zipfile.ZipFile(io.BytesIO(curator.post(address, {"format": "json"}).content))
    assert archive.namelist() == ["skyscrapers-1.json", "skyscrapers-2.json"]
    read = [e.puzzle for name in archive.namelist() for e in formats.read_all(archive.read(name))]
    assert read == [draft.value for draft in drafts]


def test_nothing_is_left_out_of_an_export_unasked(curator):
    plain, _ = curators.kept(), curators.kept(samples.sample(6, variant="sudoku").puzzle)
    assert "has no boxes" in curator.post(f"{PUZZLES}export/", {"format": "towers"}).text
    rest = curator.post(f"{PUZZLES}export/", {"format": "towers", "skip": "on"})
    assert formats.read_one(rest.content).puzzle == plain.value


def test_printing_a_collection_in_order_with_answers_and_codes(curator, monkeypatch):
    puzzles = [curators.kept(title=title) for title in ("Alpha", "Βήτα", "Гора")][::-1]
    address = f"{PUZZLES}print/?collection={curators.collected('Winter', *puzzles).pk}"
    assert curator.get(address).context["form"]["title"].value() == "Winter"
    options = {"title": "Winter", "paper": "letter", "per_page": 2}
    pdf = curator.post(address, options | {"answers": "on", "codes": "on"}).content
    assert curators.links_in(pdf) == [f"http://testserver/p/{puzzle.pk}/" for puzzle in puzzles]
    assert all(
        word in curators.text_of(pdf) for word in ("Winter", "Βήτα", "Гора", "Answers · 3 / 3")
    )
    plain = curator.post(address, options).content
    assert "Answers" not in curators.text_of(plain)
    assert not curators.links_in(plain)
    monkeypatch.setattr(outputs, "MAX_PRINTED", 2)
    assert "at most 2 puzzles" in curator.post(address, options).text


def test_the_print_page_names_characters_without_a_font_and_the_remedy(curator):
    curators.kept(title="Odd \U0010fffd")
    page = curator.get(f"{PUZZLES}print/").text
    assert "will print as codes: \U0010fffd" in page
    assert "fonts-noto-cjk" in page
