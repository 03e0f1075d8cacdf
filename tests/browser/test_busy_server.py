"""A page, a form and a fetch that a busy server refuses all arrive in the end, with no help."""

from playwright.sync_api import expect

from play.models import Room
from tests import samples
from tests.browser.axe import assert_accessible
from tests.site.serving import busy


def test_what_was_refused_is_sent_again(site_with_limits, visitor):
    site = site_with_limits(PAGES_WAITING=1, PAGE_THREADS=1)
    reader, poster, fetcher = (visitor(site) for _ in range(3))
    for page in (poster, fetcher):
        page.goto("/open/")
    poster.locator("[name=puzzle]").fill(samples.text_of(samples.sample()) + "\n")
    with busy(site):
        assert reader.goto("/open/?example").status == 503
        poster.get_by_role("button", name="Start co-op").click()
        expect(poster.get_by_text("Your form will be sent again")).to_be_visible()
        assert_accessible(poster)
        with fetcher.expect_response(lambda response: response.status == 503):
            fetcher.evaluate("void fetch('/').then(({status}) => { document.title = status })")
        assert not Room.objects.exists()
    expect(reader.locator("[name=puzzle]")).not_to_be_empty()
    expect(poster.locator("#board [role=grid]")).to_be_visible()
    expect(fetcher).to_have_title("200")
    assert Room.objects.get().mode == "coop"
