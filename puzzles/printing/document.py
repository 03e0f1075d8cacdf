"""An fpdf2 document that is set up with our fonts."""

from datetime import UTC, datetime

from fpdf import FPDF

from puzzles.printing import fonts


class Document(FPDF):
    def __init__(self, width: float, height: float) -> None:
        super().__init__(format=(width, height))
        self.add_font("main", "", fonts.REGULAR)
        self.add_font("main", "B", fonts.BOLD)
        self.set_auto_page_break(False)
        self.alias_nb_pages("")  # otherwise “{nb}” in a title would become the number of pages
        self.set_creation_date(
            datetime.fromtimestamp(0, UTC)
        )  # so that equal books are equal files
        self.c_margin = 0

    def get_fallback_font(self, char: str, style: str = "") -> str | None:
        """Load another font only when a character needs it, because large ones load slowly."""
        language = self.text_shaping["language"] if self.text_shaping else None
        own = fonts.japanese(char, bold="B" in style) if language == "ja" else None
        if not (path := own or fonts.path_for(char)):
            return None
        family = path.stem.lower()
        if family not in self.fonts:
            self.add_font(family, fname=path)
            self.set_fallback_fonts([key for key in self.fonts if key not in ("main", "mainB")])
        return family
