"""What any CSV file needs, to be safe in a spreadsheet."""

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads the names in the system's code page


def as_text(name: str) -> str:
    """Keep a spreadsheet from running a name as a formula, whichever separator it splits on."""
    signs = "=+-@＝＋－＠"
    return ";".join(
        f"'{part}" if part.lstrip(' "')[:1] in tuple(signs) else part for part in name.split(";")
    )
