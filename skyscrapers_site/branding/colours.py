"""From one accent colour to the shades of both themes.

Contrast depends on luminance alone. Each shade takes the accent's hue at the luminance that it has
in tokens.css, so text that is readable with our colour is as readable with any other.
"""

from coloraide import Color

from play.web.branding import ACCENT

LIGHT = {"accent": ACCENT, "accent-ink": "#4c31c4", "accent-soft": "#ebe6ff"}
DARK = {
    "accent": "#a996ff",
    "accent-ink": "#c2b5ff",
    "accent-soft": "#2e2a5e",
    "on-accent": "#15122e",
}


def shades(accent: str, theme: dict[str, str]) -> dict[str, str]:
    found = {token: _shade(Color(accent), Color(usual)) for token, usual in theme.items()}
    # On a light page, a darker colour only gains contrast, so buttons can have it exactly.
    if theme is LIGHT and Color(accent).luminance() <= Color(ACCENT).luminance():
        found["accent"] = accent
    return found


def stylesheet(accent: str) -> str:
    """It follows tokens.css, so each selector must match one theme alone."""
    themes = {':root:not([data-theme="dark"])': LIGHT, ':root[data-theme="dark"]': DARK}
    return "".join(
        f"{selector}{{{''.join(f'--{k}:{v};' for k, v in shades(accent, theme).items())}}}\n"
        for selector, theme in themes.items()
    )


def on_paper(accent: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(shades(accent, LIGHT)["accent-ink"][1:])
    return red, green, blue


def _shade(accent: Color, usual: Color) -> str:
    _, chroma, hue = accent.convert("oklch").coords(nans=False)
    chroma = min(chroma, usual.convert("oklch")["chroma"])
    low, high = 0.0, 1.0
    for _ in range(12):
        lightness = (low + high) / 2
        shade = Color("oklch", [lightness, chroma, hue]).convert("srgb").fit()
        low, high = (lightness, high) if shade.luminance() < usual.luminance() else (low, lightness)
    return shade.to_string(hex=True)
