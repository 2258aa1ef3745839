"""The system's browsers, and a static host for them on a loopback port."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import BinaryIO

import pytest
from playwright.sync_api import Browser, Page, sync_playwright

# The headless shell is the same engine, and starts several times sooner.
PROGRAMS = {
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser"),
    "firefox": ("firefox-esr", "firefox"),
}
LONGEST_WAIT_MS = 300_000
"""For a browser or the engine to start, on a machine that is busy with other work."""
# Without these, each browser calls its maker's servers as it starts.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_FIREFOX: dict[str, str | float | bool] = {
    "network.dns.disabled": True,
    # As Playwright has Chromium. It cannot set either for one tab.
    "ui.prefersReducedMotion": 1,
    "ui.useOverlayScrollbars": 1,
}


@contextmanager
def launched(name: str) -> Iterator[Browser]:
    if not (path := next(filter(None, map(shutil.which, PROGRAMS[name])), None)):
        pytest.skip(f"{name} is not on PATH")
    with sync_playwright() as playwright:
        launch = partial(playwright[name].launch, executable_path=path, timeout=LONGEST_WAIT_MS)
        if name == "chromium":
            yield launch(args=[*_QUIET, "--disable-gpu"])
        else:  # This channel drives a stock Firefox, by WebDriver BiDi.
            yield launch(channel="moz-firefox", firefox_user_prefs=_FIREFOX)


def patient_page(browser: Browser) -> Page:
    page = browser.new_page()
    page.set_default_timeout(LONGEST_WAIT_MS)
    return page


class _SilentFiles(SimpleHTTPRequestHandler):
    def send_head(self) -> BinaryIO | None:
        # Its dates are in whole seconds, and a test may change a file twice in one.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def static_host(folder: Path) -> Iterator[str]:
    """Its root, with no slash at the end."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_SilentFiles, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}"
        finally:
            host.shutdown()
