"""Ranks, times and dates as each language writes them."""

import re
from datetime import date
from pathlib import Path

import pytest
from django.template import Context, Template
from django.utils import translation

from puzzles.models.labels import clock_text, rank_text
from tests.sites import ROOT


@pytest.mark.parametrize(
    ("language", "ranks", "time", "day"),
    [
        ("en", "1st 2nd 3rd 11th 21st 112th", "1:04.3", "Mar 9, 2026"),
        ("de", "1. 2. 3. 11. 21. 112.", "1:04,3", "9. Mär 2026"),
        ("es", "1.º 2.º 3.º 11.º 21.º 112.º", "1:04,3", "9 Mar 2026"),
        ("fr", "1er 2e 3e 11e 21e 112e", "1:04,3", "9 Mar 2026"),
        ("ja", "1位 2位 3位 11位 21位 112位", "1:04.3", "2026年3月9日"),
    ],
)
def test_each_language_has_its_own(language, ranks, time, day):
    with translation.override(language):
        assert " ".join(map(rank_text, (1, 2, 3, 11, 21, 112))) == ranks
        assert clock_text(64_300, tenths=True) == time
        dated = Template('{{ day|date:_("M j, Y") }}').render(Context({"day": date(2026, 3, 9)}))
        assert dated.casefold() == day.casefold()


def test_no_players_page_fixes_the_order_of_a_dates_parts():
    for path in Path(ROOT, "play").rglob("*.html"):
        assert not re.search(r"""\|date:["'][^"']* """, path.read_text("utf-8")), path
