"""Opens the play page in Chromium, and works it as a person would."""

import json
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import PATIENCE

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
# Without these, Chromium calls its maker's servers as it starts.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*_QUIET, "--disable-gpu"])


def stored(game, agent="heuristic", pace="instant"):
    """What the page would have stored part-way through `game`."""
    match = {"record": json.dumps(game.record()), "agent": agent, "preset": "standard"}
    return {"version": 1, "pace": pace, "match": match}


class Visit:
    """One tab. It notes every request, and every script error or breach of the content policy."""

    def __init__(self, browser, url, saved=None, *, screen=DESKTOP, motion="reduce", **options):
        saved = saved or {"version": 1, "pace": "instant"}
        item = {"name": "cardbots", "value": saved if isinstance(saved, str) else json.dumps(saved)}
        storage = {"cookies": [], "origins": [{"origin": url, "localStorage": [item]}]}
        self.context = browser.new_context(
            viewport=screen, reduced_motion=motion, storage_state=storage, **options
        )
        self.url = url
        self.requests, self.faults = [], []
        self.page = page = self.context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("request", lambda request: self.requests.append(request))
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note_complaint)

    def _note_complaint(self, message):
        # Tests provoke refusals on purpose, and Chromium logs each one.
        is_refusal = "/cardbots.v1." in message.location["url"]
        if message.type == "error" and not is_refusal:
            self.faults.append(message.text)

    def open(self):
        self.page.goto(self.url)
        return self

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def pick(self, *names):
        for name in names:
            self.page.get_by_role("radio", name=name, exact=True).check()

    def play(self, card):
        """Press the corner of a card, as the rest may lie under its neighbour."""
        self(f'#hand [data-card="{card}"]').first.click(position={"x": 12, "y": 12}, force=True)

    def wait_for_turn(self):
        """Wait until the page wants a move, or shows a result."""
        self.page.wait_for_selector("#ask-hint:enabled, #result:not([hidden])")

    def sent(self, method):
        return [r.post_data_json for r in self.requests if r.url.endswith(f"/{method}")]

    def saved(self):
        return json.loads(self.page.evaluate("localStorage.getItem('cardbots')"))

    def cards(self, selector="#hand button"):
        return self(selector).evaluate_all("nodes => nodes.map(node => node.dataset.card)")
