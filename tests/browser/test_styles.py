"""Stylesheets are served minified."""

from rcssmin import cssmin

from skyscrapers_site.serving.static import sources

# A value that holds a variable keeps the spaces that it was written with.
RULES = r"""text => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  const written = [...sheet.cssRules].map(rule => rule.cssText);
  return written.map(rule => rule.replace(/\s+/g, " ").replace(/([:,(]) | (?=\))/g, "$1"));
}"""


def test_minifying_changes_no_rule(browser):
    page = browser.new_page()
    ours = [name for name in sources() if name.startswith(("play/", "site/"))]
    sheets = [sources()[name].read_bytes() for name in ours if name.endswith(".css")]
    assert len(sheets) > 20
    for sheet in sheets:
        small = cssmin(sheet)
        assert len(small) < len(sheet)
        assert page.evaluate(RULES, small.decode()) == page.evaluate(RULES, sheet.decode())
    page.close()
