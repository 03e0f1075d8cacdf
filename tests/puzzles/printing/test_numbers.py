"""Paper shows the puzzles and numbers that the site shows, and no code that leads nowhere."""

import re

import pytest

from play.catalogue import finding
from tests import bench
from tests.players import Player

pytestmark = pytest.mark.django_db

OPTIONS = {"paper": "a4", "per_page": 1, "codes": "on"}


@pytest.fixture
def winter():
    statuses = {"Ash": "draft", "Birch": "published", "Cedar": "retired"}
    statuses |= {"Damson": "published", "Elm": "published"}
    puzzles = {title: bench.kept(status=status, title=title) for title, status in statuses.items()}
    return bench.collected("Winter", *puzzles.values()), puzzles


def headings(pdf):
    return re.findall(r"(?:(\d+)\s+)?(Ash|Birch|Cedar|Damson|Elm)", bench.text_of(pdf))


def test_a_curator_prints_a_collection_as_players_see_it(winter):
    (collection, puzzles), curator = winter, bench.signed_in("Curators")
    address = f"{bench.PUZZLES}print/?collection={collection.pk}"
    assert "drafts and retired puzzles: 2." in curator.get(address).text
    pdf = curator.post(address, OPTIONS).content
    assert headings(pdf) == [("1", "Birch"), ("2", "Damson"), ("3", "Elm")]
    assert [Player().get(link).status_code for link in bench.links_in(pdf)] == [200] * 3
    assert headings(curator.post(f"{address}&q=Elm", OPTIONS).content) == [("3", "Elm")]

    everything = curator.post(f"{bench.PUZZLES}print/", OPTIONS).content
    assert [title for _number, title in headings(everything)] == list(puzzles)
    assert bench.links_in(everything) == bench.links_in(pdf)


def test_a_players_second_page_goes_on_counting(winter, monkeypatch):
    monkeypatch.setattr(finding, "PER_PAGE", 2)
    pdf = Player().get(f"{winter[0].get_absolute_url()}print/?page=2").content
    assert headings(pdf) == [("3", "Elm")]
