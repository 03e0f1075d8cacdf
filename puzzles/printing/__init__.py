"""Puzzles on paper, as a vector PDF. See docs/pdf.md."""

from puzzles.printing.book import PAPERS, PER_PAGE, render_pdf
from puzzles.printing.card import Sheet
from puzzles.printing.fonts import remedy, unprintable

__all__ = ["PAPERS", "PER_PAGE", "Sheet", "remedy", "render_pdf", "unprintable"]
