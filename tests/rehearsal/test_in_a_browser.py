"""A coordinator rehearses her questions and approves a phone menu, in Chromium."""

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.visitor import chromium_page
from tests.processes import api, run_batch, wait_until
from tests.world import BED

pytestmark = pytest.mark.browser
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
MENU_HOME = {"name": "Switchboard House", "phone": "+441614960871"}


@pytest.fixture
def page(demo):
    with chromium_page(base_url=demo["url"], viewport={"width": 320, "height": 700}) as page:
        page.goto("/questions/")
        page.locator("[name=login]").fill(demo["email"])
        page.locator("[name=password]").fill(demo["password"])
        page.keyboard.press("Enter")
        page.wait_for_url("**/questions/")
        yield page


def use(page, role, name, then):
    page.get_by_role(role, name=name).first.press("Enter")
    expect(page.get_by_text(then).first).to_be_visible()
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320, page.url
    assert Axe().run(page, options=WCAG).response["violations"] == [], page.url


def test_a_question_set_is_rehearsed_and_each_result_opens_on_its_quote(page):
    use(page, "link", "Care-home beds", "Rehearse these questions")
    use(page, "link", "Rehearse these questions", "Who answers")
    use(page, "button", "Rehearse these questions", "Every call")
    use(page, "link", "Offers a Saturday", "What was really said")

    expect(page.locator("mark")).to_have_text("We could do Saturday.")


def test_the_keys_that_a_call_found_are_approved_and_others_typed(page, demo):
    pin = {"phone": MENU_HOME["phone"], "name": "menu"}
    httpx.post(
        f"{demo['rehearsal_url']}/_control/set_other_end", json=pin, trust_env=False
    ).raise_for_status()
    with api(demo) as client:
        run_batch(client, [MENU_HOME], [BED])
    wait_until(lambda: MENU_HOME["name"] in page.goto("/menus/").text(), "the route to be proposed")

    use(page, "link", MENU_HOME["name"], "Type the keys yourself")
    use(page, "button", "Use these keys", "In use")
    page.get_by_text("Type the keys yourself").press("Enter")
    use(page, "button", "Save and use", "Enter the key to press")
    page.get_by_label("Step 1: press").fill("4")
    page.get_by_label("Use it when asking").select_option(label="Pharmacy stock")
    use(page, "button", "Save and use", "Typed by a colleague")
