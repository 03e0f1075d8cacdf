"""Text in the world's scripts, as an independent program finds it in the PDF."""

import logging
import re
from random import Random

import polib
import pytest
from django.utils import translation

from puzzles.printing import fonts, render_pdf, unprintable
from puzzles.printing.canvas import Canvas
from skyscrapers_site.languages import extraction
from tests.puzzles.printing.test_book import run, sheet_of

SHIPPED = ["Łódź Nguyễn", "Дмитрий", "Παπαδόπουλος", "مُحَمَّد می\u200cخواهم", "שָׁלוֹם"]
INSTALLED = [
    "摩天楼のパズル",
    "摩天大楼谜题",
    "臺灣謎題",
    "마천루",
    "श्रीकृष्ण",
    "สมศักดิ์",
    "தமிழ் ქართული ᏣᎳᎩ",
    "🎉 ❤\ufe0f",
]


@pytest.fixture
def _no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "system", list)
    fonts.path_for.cache_clear()
    yield
    fonts.path_for.cache_clear()


def printed(*texts):
    canvas = Canvas(200, 20)
    for text in texts:
        canvas.add_page()
        canvas.text(text, 5, 12, 8)
    return canvas.to_bytes("Test")


def picture(text):
    return run("pdftoppm", "-gray", "-r", "60", "-singlefile", "-", data=printed(text))


def words(text):
    """Each word's left edge and text, from left to right."""
    page = run("pdftotext", "-bbox", "-", "-", data=printed(text)).decode()
    return sorted(
        (float(x), word) for x, word in re.findall(r'<word xMin="(.*?)".*>(.*)</word>', page)
    )


@pytest.mark.usefixtures("_no_system_fonts")
def test_the_shipped_fonts_hold_the_small_scripts(caplog):
    assert unprintable("".join(SHIPPED)) == ""
    printed(*SHIPPED)
    assert not caplog.records  # fpdf2 warns of each glyph that it lacks


@pytest.mark.usefixtures("_no_system_fonts")
def test_japanese_needs_no_installed_font(caplog):
    path = extraction.ROOT / "skyscrapers_site/locale/ja/LC_MESSAGES/django.po"
    for entry in polib.pofile(str(path)):
        assert unprintable(entry.msgstr) == ""
    with translation.override("ja"):
        pdf = render_pdf([sheet_of(4, title="冬のパズル")], name_line=True)
    text = run("pdftotext", "-", "-", data=pdf).decode()
    assert all(words in text for words in ("冬のパズル", "名前", "入れます。盤面"))
    assert b"CJKJPBold" in run("pdffonts", "-", data=pdf)
    assert not caplog.records


def test_the_system_supplies_the_others(caplog):
    if unprintable("".join(INSTALLED)):
        pytest.skip("the Noto fonts are not installed")
    text = run("pdftotext", "-", "-", data=printed(*INSTALLED)).decode()
    assert all(name in text for name in INSTALLED[:4])
    assert not caplog.records


@pytest.mark.usefixtures("_no_system_fonts")
def test_a_character_without_a_font_is_reported_with_the_remedy(caplog):
    assert unprintable("Seoul 서서\ud800") == "서\ud800"
    with caplog.at_level(logging.WARNING):
        assert [word for _x, word in words("a 서\0")] == ["a", "[U+C11C][U+0000]"]
    assert re.search(r"U\+C11C.*fonts-noto-cjk", caplog.text)


def test_arabic_letters_join_even_with_vowel_marks():
    assert picture("ععع") == picture("\ufecb\ufecc\ufeca")  # the first, middle and last forms
    assert picture("عَعَع") == picture("ععع") != picture("\ufec9" * 3)


def test_right_to_left_text_runs_right_to_left():
    assert [word for _x, word in words("by א ב")] == ["by", "ב", "א"]
    assert [word for _x, word in words("א 12 ב Sky")] == ["Sky", "ב", "12", "א"]


def test_devanagari_forms_conjuncts():
    if unprintable("क्ष"):
        pytest.skip("no font for Devanagari is installed")
    canvas = Canvas(200, 20)
    assert canvas.width_of("क्ष", 8) < 0.7 * canvas.width_of("कष", 8)


@pytest.mark.parametrize(
    ("text", "language"), [("骨の", "ja"), ("骨头", "zh-Hans"), ("Bone", None)]
)
def test_han_takes_the_form_of_its_language(text, language):
    assert fonts.han_language(text) == language


def test_han_that_both_languages_have_follows_the_reader():
    assert fonts.han_language("直角") == "zh-Hans"
    with translation.override("ja"):
        assert fonts.han_language("直角") == "ja"
        assert fonts.han_language("骨头") == "zh-Hans"


@pytest.mark.usefixtures("_no_system_fonts")
def test_any_text_can_be_printed(caplog):
    rng = Random(2)
    ranges = [(0, 0x250), (0x590, 0x700), (0x2000, 0x2070), (0xD7F0, 0xE010), (0xFE00, 0x10000)]
    texts = ["".join(chr(rng.randrange(*rng.choice(ranges))) for _ in range(8)) for _ in range(150)]
    render_pdf([sheet_of(4, title=text) for text in texts[:6]], title=texts[0] + "\ud800")
    assert run("pdftotext", "-", "-", data=printed(*texts)).count(b"\f") == len(texts)
    assert {record.name for record in caplog.records} == {fonts.__name__}


def test_the_librarys_own_markup_stays_text():
    assert [word for _x, word in words("{nb} **a**")] == ["{nb}", "**a**"]


def test_long_text_is_wrapped_and_then_shortened():
    canvas = Canvas(200, 20)
    assert canvas.wrapped("one two three", 45, 10, rows=2) == ["one two", "three"]
    assert canvas.shortened("short", 100, 10) == "short"
    assert canvas.wrapped("0" * 40, 30, 10, rows=2) == ["00000", "000…"]


def test_japanese_rows_keep_their_marks_with_their_letters():
    canvas = Canvas(200, 20)
    assert canvas.wrapped("入れます。公園", 45, 10, rows=2) == ["入れま", "す。公園"]
    assert canvas.wrapped("と公園（木）", 45, 10, rows=2) == ["と公園", "（木）"]
