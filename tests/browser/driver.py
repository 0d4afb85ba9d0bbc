"""Drives the practice table in the `chromium` on PATH, at a phone's width."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

PHONE = {"width": 390, "height": 844}
PATIENCE = 120_000
"""Milliseconds after which any wait gives up. It is long because a busy machine is no fault."""
_CHECKOUT = Path(__file__).parents[2]
_OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# In one step, since an answer to autocomplete closes the list of options whenever it arrives.
_ADD_OPTION = """name => {
    const field = () => document.querySelector(`.command-option-input[data-option="${name}"]`);
    if (!field()) {
        document.querySelector(".command-ghost")?.click();
        document.querySelector(`.command-suggestion[data-value="${name}"]`)?.click();
    }
    return Boolean(field());
}"""
# Also in one step: the page ignores a tap that lands while it is asking for suggestions, which it does after a delay.
_SEND = """() => {
    if (!document.querySelector(".command-chip")) return true;
    const { ready, awaitingRevision } = window.simcordPreview;
    if (ready && !awaitingRevision) document.querySelector("#send-message").click();
    return false;
}"""


def _starting(words):
    return re.compile(rf"^\s*{re.escape(words)}".replace("/", r"\/"))


class PracticeTable:
    """Buttons, menus and options are named by the start of their labels, and looked for in the newest card first."""

    def __init__(self, page):
        self.page = page
        self._cards = page.locator("#channel-message-list > [data-message-id]")
        self._timeline = page.locator("#channel-timeline")
        self._form = page.locator(".modal-dialog")
        self._wait()

    def _wait(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready && !window.simcordPreview.awaitingRevision")

    def view_as(self, name):
        """GM, Player 1 or Player 2."""
        self.page.locator("#viewer-picker").select_option(label=name)
        self._wait()

    def run(self, command, /, **options):
        page = self.page
        page.locator("#channel-composer-input").fill(f"/{command}")
        page.locator(".command-entry").filter(has=page.get_by_text(f"/{command}", exact=True)).click()
        for name, value in options.items():
            page.wait_for_function(_ADD_OPTION, arg=name.rstrip("_"), polling=50)
            page.locator(f'.command-option-input[data-option="{name.rstrip("_")}"]').fill(str(value))
        page.wait_for_function(_SEND, polling=100)
        self._wait()

    def press(self, label):
        """The whole of a label wins over the start of one, as Roll does over Roll again."""
        buttons = self.page.locator(".component-button")
        card = self._cards.filter(has=buttons.filter(has_text=_starting(label))).last
        exact = card.get_by_role("button", name=label, exact=True)
        (exact if exact.count() else card.locator(buttons).filter(has_text=_starting(label))).first.click()
        self._wait()

    def pick(self, placeholder, *labels):
        """Tap options in a menu. In one that takes several, a tap on a selected option drops it."""
        self._choose(self._cards.get_by_role("combobox", name=_starting(placeholder)).last, labels)

    def _choose(self, menu, labels):
        menu.click()
        listed = self.page.locator(".select-list:popover-open")
        for label in labels:
            listed.locator(".option-label").filter(has_text=_starting(label)).first.click()
        if listed.locator(".select-apply").count():
            listed.locator(".select-apply").click()
        self._wait()

    def field(self, key):
        return self._form.locator(f'.modal-field[data-custom-id="{key.rstrip("_")}"]')

    def fill(self, **values):
        """Submit the open form. Text is typed, and a menu's option is picked."""
        for key, value in values.items():
            if (menu := self.field(key).get_by_role("combobox")).count():
                self._choose(menu, [value])
            else:
                self.field(key).locator(".modal-input").fill(value)
        self._form.locator("[type=submit]").click()
        self._wait()

    def react(self):
        """Tap the newest reaction."""
        self._cards.locator("button[class*=reaction]").last.click()
        self._wait()

    def cancel(self):
        """Close the open form."""
        self._form.locator(".modal-close").click()
        self._wait()

    def card(self, words=""):
        """The text of the newest message that holds these words."""
        return self._cards.filter(has_text=words).last.inner_text()

    def is_on_screen(self, words):
        """Whether the top of the newest message that holds these words shows without scrolling."""
        card, channel = self._cards.filter(has_text=words).last.bounding_box(), self._timeline.bounding_box()
        return channel["y"] <= card["y"] < channel["y"] + channel["height"]

    def pictures(self, words):
        """How many pictures have loaded in the embed of the newest message that holds these words."""
        images = self._cards.filter(has_text=words).last.locator("[class*=embed] img")
        return images.evaluate_all("images => images.filter(image => image.naturalWidth > 0).length")

    def screenshot(self, path, words=None):
        """The foot of the channel, or only the newest message that holds these words, as a PNG."""
        if words is not None:
            return self._cards.filter(has_text=words).last.screenshot(path=path)
        self._timeline.evaluate("timeline => timeline.scrollTop = timeline.scrollHeight")
        return self.page.locator("#preview-app").screenshot(path=path)


@contextmanager
def _served(scene, language):
    command = [sys.executable, "-m", "bot", "demo", scene, "--language", language, "--no-browser"]
    environment = {**os.environ, "PYTHONPATH": str(_CHECKOUT)}
    with subprocess.Popen(command, cwd=_CHECKOUT, env=environment, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://\S+", demo.stdout.readline())
            assert address, "the practice table did not start"
            yield address[0]
        finally:
            demo.terminate()


@contextmanager
def practice_table(scene="scene", viewport=PHONE, scale=1, language="en"):
    """One of `chronicler demo`'s scenes, seen as the GM."""
    chromium = shutil.which("chromium")
    assert chromium, "there is no chromium on PATH"
    with (
        _served(scene, language) as address,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=_OFFLINE) as browser,
    ):
        page = browser.new_page(viewport=viewport, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE)
        page.goto(address)
        yield PracticeTable(page)
