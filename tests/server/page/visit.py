"""Opens the play page in a browser, and works it as a person would."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.server import PATIENCE

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 740, "height": 360}

# Playwright can neither read nor change a request's body in a stock Firefox, so the tab does both.
_WATCH_CALLS = """
const send = fetch;
window.fetch = (url, options) => {
    if (!options?.body) return send(url, options);
    const [method, request] = [String(url).split("/").pop(), JSON.parse(options.body)];
    if (method === "StartGame" && sessionStorage.seed) request.seed = Number(sessionStorage.seed);
    if (method === "GetMove") request.seed = 1; // So that a test plays the same game each time.
    sessionStorage.calls = JSON.stringify([
        ...JSON.parse(sessionStorage.calls ?? "[]"),
        [method, request],
    ]);
    return send(url, {...options, body: JSON.stringify(request)});
};
"""
# The page waits out a double press after each one, and waits before it calls a server again.
_SKIP_WAITS = """
const clock = location.host ? sessionStorage.clock : "real"; // A blank tab has no storage.
if (["unhurried", "fast"].includes(clock)) {
    const now = performance.now.bind(performance);
    let skipped = 0;
    performance.now = () => now() + skipped;
    for (const type of ["click", "keydown"]) addEventListener(type, () => (skipped += 500));
}
if (clock === "fast") {
    const wait = setTimeout;
    window.setTimeout = (act, milliseconds, ...rest) => wait(act, milliseconds / 20, ...rest);
}
"""
_OUT_OF_REACH = """(nodes) => nodes.filter((node) => {
    const {left, right, top, bottom} = node.getBoundingClientRect();
    const isOutside = left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    return isOutside || ![top + 4, bottom - 4].every((y) =>
        node.contains(document.elementFromPoint((left + right) / 2, y)));
}).map((node) => node.ariaLabel ?? node.textContent)"""

expect.set_options(timeout=PATIENCE * 1000)


def stored(game, agent="heuristic", pace="instant"):
    """What the page would have stored part-way through `game`."""
    match = {"record": json.dumps(game.record()), "agent": agent, "preset": "standard"}
    return {"version": 1, "pace": pace, "match": match}


def new_tab(browser, **options):
    page = browser.new_context(**options).new_page()
    page.add_init_script(_WATCH_CALLS + _SKIP_WAITS)
    return page


def type_over(field, text):
    """In a stock Firefox, Playwright's `fill` adds to a number and does not replace it."""
    field.press("ControlOrMeta+a")
    field.press_sequentially(text)


class Visit:
    """One use of a tab. It notes every request, script error and breach of the content policy.

    Its `clock` is "real"; or "unhurried", which leaps half a second after each press; or "fast",
    which also shortens every timer.
    """

    def __init__(
        self, page, url, saved=None, *, screen=DESKTOP, motion="reduce", clock="unhurried"
    ):
        self.page, self.url = page, url
        self.is_firefox = page.context.browser.browser_type.name == "firefox"
        self.requests, self.faults = [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.set_viewport_size(screen)
        page.emulate_media(reduced_motion=motion)
        self._store(saved or {"version": 1, "pace": "instant"})
        page.evaluate("clock => sessionStorage.clock = clock", clock)
        self._listeners = {
            "request": lambda request: self.requests.append(request),
            "pageerror": lambda error: self.faults.append(error.stack),
            "console": self._note_complaint,
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def leave(self):
        """Stop the page, and free its tab for another visit."""
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)
        self._go_to_a_still_page()
        self.page.unroute_all()

    def _go_to_a_still_page(self):
        """It shares the play page's storage, and runs no script."""
        still = f"{self.url}/icon.svg"
        if self.page.url != still:
            self.page.goto(still)

    def _store(self, saved):
        self._go_to_a_still_page()
        text = saved if isinstance(saved, str) else json.dumps(saved)
        self.page.evaluate("text => localStorage.setItem('cardbots', text)", text)
        self.page.evaluate("sessionStorage.clear()")

    def _note_complaint(self, message):
        # Chromium logs each refusal that a test provokes, and that the still page has no icon.
        is_expected = any(part in message.location["url"] for part in ("/cardbots.v1.", "/favicon"))
        if message.type == "error" and not is_expected:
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

    def unfold(self, *titles):
        """Open or close the house rules, or groups of them."""
        for title in titles:
            self("summary").filter(has_text=title).click()

    def deal_anew(self):
        """In place of the saved match."""
        self.button("Deal").click()
        self.button("Start the new one").click()

    def play(self, card):
        """Press the corner of a card, as the rest may lie under its neighbour."""
        self(f'#hand [data-card="{card}"]').first.click(position={"x": 12, "y": 12}, force=True)

    def tap(self, target, **options):
        """Playwright cannot touch a stock Firefox, so there it clicks."""
        (target.click if self.is_firefox else target.tap)(**options)

    def wait_for_turn(self):
        """Wait until the page wants a move, or shows a result."""
        self.page.wait_for_selector("#ask-hint:enabled, #result:not([hidden])")

    def out_of_reach(self, selector):
        """What is off the screen, or lies under something else."""
        return self(selector).evaluate_all(_OUT_OF_REACH)

    def accessibility_faults(self):
        violations = Axe().run(self.page).response["violations"]
        return [(each["id"], node["target"]) for each in violations for node in each["nodes"]]

    def sent(self, method):
        calls = json.loads(self.page.evaluate("sessionStorage.calls ?? '[]'"))
        return [request for name, request in calls if name == method]

    def saved(self):
        return json.loads(self.page.evaluate("localStorage.getItem('cardbots')"))

    def cards(self, selector="#hand button"):
        return self(selector).evaluate_all("nodes => nodes.map(node => node.dataset.card)")
