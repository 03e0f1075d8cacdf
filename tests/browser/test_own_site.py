"""An administrator makes the site their own, and a player sees it."""

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from skyscrapers_site.accounts.models import User
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.pages import open_puzzle
from tests.players import PASSWORD

NAME = "Hill School Logic and Puzzle Society"


def test_a_name_logo_colour_notice_and_page_reach_a_phone(new_site, visitor, tmp_path):
    site = new_site()
    User.objects.create_superuser("root", password=PASSWORD)
    logo = Image.new("RGBA", (400, 300))
    ImageDraw.Draw(logo).polygon([(0, 300), (200, 0), (400, 300)], "darkgreen")
    logo.save(tmp_path / "logo.png")

    admin = visitor(site)
    admin.goto("/admin/branding/page/")
    admin.get_by_label("Name").fill("root")
    admin.get_by_label("Password", exact=True).fill(PASSWORD)
    admin.get_by_role("button", name="Sign in").click()
    admin.get_by_role("link", name="Start a privacy statement").click()
    admin.get_by_label("Published").check()
    assert_accessible(admin)
    admin.get_by_role("button", name="Save", exact=True).click()
    admin.get_by_role("link", name="Settings").click()
    admin.get_by_label("Name:").fill(NAME)
    admin.get_by_label("Logo:").set_input_files(tmp_path / "logo.png")
    admin.get_by_label("Accent colour").fill("#00e060")
    admin.get_by_label("Notice").fill("The club meets on Friday at four, in room 12.")
    admin.get_by_role("button", name="Save", exact=True).click()
    expect(admin.get_by_role("img", name=NAME)).to_be_visible()
    assert_accessible(admin)

    phone = visitor(site, phone=True)
    phone.goto("/")
    expect(phone).to_have_title(f"Play · {NAME}")
    expect(phone.get_by_label("Notice")).to_contain_text("Friday")
    accent = phone.evaluate("getComputedStyle(document.body).getPropertyValue('--accent')")
    red, green, blue = bytes.fromhex(accent[1:])
    assert green > max(red, blue)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(phone)
    open_puzzle(phone, samples.text_of(samples.fresh()))
    expect(phone.locator("#tools")).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="Menu").click()
    phone.get_by_role("link", name="Privacy").click()
    expect(phone.get_by_role("heading", name="What the site stores")).to_be_visible()
    assert_accessible(phone)
