"""Someone using Holdline in Chromium, and the checks that every page they see must pass."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.processes import wait_until

WIDE, NARROW = {"width": 1280, "height": 800}, {"width": 320, "height": 640}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Only stops a broken test from hanging; nothing is being timed.
PATIENCE_MS = int(os.environ.get("HOLDLINE_TEST_PATIENCE", 300)) * 1000
MOST_TAB_STOPS = 250
# A passkey cannot work without a script; a password or a code always stands beside it.
NEEDS_A_SCRIPT = (
    ":is(button[type=button], a[href='#'], button:not(form *, [form])):not([id*=passkey], [id*=webauthn])"
)

RUN_AXE = "options => axe.run(options).then(results => results.violations)"
# Each Tab ends in a keyup on whatever it reached, by when the browser has scrolled that into view.
WATCH_FOCUS = """within => {
  const controls = "a[href], button, input, select, textarea, summary, [tabindex='0']";
  const wanted = [...document.querySelector(within).querySelectorAll(controls)]
    .filter(e => !e.disabled && e.type !== "radio" && e.checkVisibility() && e.getClientRects().length);
  window.focusCheck = {missed: new Set(wanted), unseen: []};
  document.onkeyup = ({target: e}) => {
    if (!focusCheck.missed.delete(e)) return;
    const box = e.getClientRects()[0];
    const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
    const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    const onTop = document.elementFromPoint(x, y);
    const covered = !onTop || !(e.contains(onTop) || onTop.contains(e));
    const unmarked = getComputedStyle(e).outlineStyle === "none";
    if (covered || unmarked) focusCheck.unseen.push(e.outerHTML.slice(0, 120));
  };
  document.querySelector(within).focus();
  return wanted.length;
}"""
FOCUS_FAULTS = """() => [
  ...[...focusCheck.missed].map(e => `Tab never reaches ${e.outerHTML.slice(0, 120)}`),
  ...focusCheck.unseen.map(html => `focus cannot be seen on ${html}`),
]"""


@contextmanager
def chromium():
    path = shutil.which("chromium")
    assert path, "The browser tests need `chromium` on PATH."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


@contextmanager
def chromium_page(**options):
    with chromium() as browser:
        page = browser.new_page(**options)
        page.set_default_timeout(PATIENCE_MS)
        yield page


class Visitor:
    """With `plain`, they have a 320 px screen, no JavaScript and no mouse."""

    def __init__(self, browser, site, *, plain=False):
        self.site, self.plain = site, plain
        self.context = browser.new_context(
            base_url=site["url"],
            viewport=NARROW if plain else WIDE,
            java_script_enabled=not plain,
            locale="en-GB",
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.faults, self.walked_the_frame = [], False
        self.page.on("pageerror", lambda error: self._fault(f"script error: {error}"))
        self.page.on("console", self._on_console)
        self.page.on("response", self._on_response)

    def _fault(self, what):
        self.faults.append(f"{self.page.url.removeprefix(self.site['url'])}: {what}")

    def _on_console(self, message):
        if "Content Security Policy" in message.text:
            self._fault(message.text[:200])

    def _on_response(self, response):
        asset = response.request.resource_type in ("stylesheet", "script", "image")
        if response.status >= (400 if asset else 500) or not response.url.startswith(
            ("data:", self.site["url"])
        ):
            self._fault(f"{response.status} from {response.url}")

    def control(self, name):
        """The first button or link whose name starts so."""
        starts = name if isinstance(name, re.Pattern) else re.compile(f"^{re.escape(name)}")
        return (
            self.page.get_by_role("button", name=starts).or_(self.page.get_by_role("link", name=starts)).first
        )

    def use(self, control, key="Enter"):
        control = self.control(control) if isinstance(control, str | re.Pattern) else control
        control.press(key) if self.plain else control.click()

    def go(self, control):
        """Use a control that leads to another page."""
        with self.page.expect_navigation():
            self.use(control)

    def fill(self, label, text):
        self.page.get_by_label(label).first.fill(text)

    def tick(self, label):
        self.use(self.page.get_by_label(label, exact=label in ("Yes", "No")).first, "Space")

    def unfold(self, summary):
        self.use(self.page.locator("details:not([open]) > summary", has_text=summary))

    def download(self, control):
        with self.page.expect_download() as download:
            self.use(control)
        return Path(download.value.path()).read_bytes()

    def sees(self, text):
        assert text in " ".join(self.page.locator("main").inner_text().split())

    def wait_for(self, text):
        """With JavaScript the page must update by itself; without it, she reloads."""
        found = self.page.locator("main").get_by_text(text).first
        if self.plain:
            wait_until(lambda: self.page.reload() and found.count(), text, PATIENCE_MS / 1000)
        expect(found).to_be_attached()

    def sign_in(self, email=None, password=None):
        self.page.goto("/")
        self.page.locator("[name=login]").fill(email or self.site["email"])
        self.page.locator("[name=password]").fill(password or self.site["password"])
        self.go(self.page.get_by_role("button", name=re.compile("^sign in$", re.I)))

    def upload(self, file, name):
        """As far as the preview."""
        self.page.goto("/lists/upload/")
        self.page.get_by_label("File", exact=True).set_input_files(file)
        self.fill("Name of the list", name)
        self.go("Preview")
        self.wait_for("Check before importing")

    def check(self, name="", *, wide=True):
        """Note every way in which this page fails WCAG 2.2 AA, the keyboard, or a 320 px screen."""
        page = self.page
        if page.locator("h1").count() != 1:
            self._fault("it needs exactly one h1")
        if self.plain:
            for dead in page.locator(NEEDS_A_SCRIPT).filter(visible=True).all():
                self._fault(f"“{dead.inner_text()}” does nothing without JavaScript")
        else:
            page.evaluate(Axe().axe_script)
            if wide:
                self._photograph(name, "wide")
                self._axe()
            page.set_viewport_size(NARROW)
            self._photograph(name, "narrow")
            page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
            self._axe()
            self._tab_through()
        if (width := page.evaluate("document.documentElement.scrollWidth")) > NARROW["width"]:
            self._fault(f"it scrolls sideways at 320 px, being {width} px wide")
        if not self.plain:
            page.set_viewport_size(WIDE)

    def _axe(self):
        options = {
            "runOnly": {"type": "tag", "values": WCAG_22_AA},
            "resultTypes": ["violations"],
            "preload": False,
        }
        for violation in self.page.evaluate(RUN_AXE, options):
            self._fault(f"axe: {violation['id']}: {violation['nodes'][0]['html'][:160]}")

    def _tab_through(self):
        """The frame around `main` is the same on every page, so each visitor walks it once."""
        stops = self.page.evaluate(WATCH_FOCUS, "main" if self.walked_the_frame else "body")
        self.walked_the_frame = True
        assert stops < MOST_TAB_STOPS, f"{self.page.url} has {stops} tab stops"
        # A date takes several presses, and the walk may start half way down the page.
        presses_left = 2 * stops + 30
        while stops and presses_left > 0:
            for _ in range(stops):
                self.page.keyboard.press("Tab")
            presses_left -= stops
            stops = self.page.evaluate("focusCheck.missed.size")
        for fault in self.page.evaluate(FOCUS_FAULTS):
            self._fault(fault)

    def _photograph(self, name, size):
        """For looking the pages over by eye."""
        if folder := os.environ.get("HOLDLINE_TEST_SCREENSHOTS"):
            name = re.sub(r"\W+", "-", name or self.page.title().removesuffix(" – Holdline"))[:60]
            self.page.screenshot(path=Path(folder, f"{name}.{size}.png"), full_page=True)
