"""A coordinator brings her own list and writes her own question, in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.visitor import chromium_page
from tests.ledger.lists import HOMES

pytestmark = pytest.mark.browser
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


@pytest.mark.parametrize("scripts", [True, False], ids=["with JavaScript", "without JavaScript"])
def test_lists_and_questions_are_accessible_on_a_narrow_screen(demo, tmp_path, scripts):
    (file := tmp_path / f"Homes {scripts}.csv").write_text(HOMES)
    with chromium_page(
        base_url=demo["url"], viewport={"width": 320, "height": 700}, java_script_enabled=scripts
    ) as page:

        def see(text):
            expect(page.get_by_text(text).first).to_be_visible()
            page.wait_for_load_state()
            assert page.evaluate("document.documentElement.scrollWidth") <= 320, page.url
            if scripts:  # axe is itself a script
                assert Axe().run(page, options=WCAG).response["violations"] == [], page.url

        def use(role, name, then):
            page.get_by_role(role, name=name).first.press("Enter")
            see(then)

        page.goto("/lists/upload/")
        page.locator("[name=login]").fill(demo["email"])
        page.locator("[name=password]").fill(demo["password"])
        page.keyboard.press("Enter")
        see("No need to tidy it first")
        use("button", "Preview", "There is a problem")
        page.locator("[name=file]").set_input_files(file)
        use("button", "Preview", "Import 3 places")
        page.get_by_text("Keep only some rows").press("Enter")
        page.locator("[name=column_0]").select_option(label="Status (Open, Closed)")
        page.locator("[name=value_0]").fill("Open")
        use("button", "Apply filters", "Import 2 places")
        use("button", "Import 2 places", "is ready")
        use("link", "See the places", "Oak House")
        use("link", "Edit Oak House", "Closed, or no longer used?")
        use("link", "What we know", "Looking here rings nobody")

        use("link", "Questions", "Write a new set")
        use("link", "Write a new set", "Its first question")
        page.get_by_label("Name of the set").fill(f"Rooms {scripts}")
        page.get_by_label("The words to ask").fill("Which rooms are free, and when?")
        expect(page.get_by_label("The answers to choose from")).to_be_hidden()
        page.get_by_label("One of a few answers").check()
        page.get_by_label("The answers to choose from").fill("single\nshared")
        use("button", "Save the set", "This asks two things")
