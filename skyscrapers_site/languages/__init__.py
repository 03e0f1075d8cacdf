"""Catalogues of translations, with no need of GNU gettext. See docs/languages.md."""
