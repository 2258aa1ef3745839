"""The play page on a static host, and with no host at all."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browsers import LONGEST_WAIT_MS, patient_page, static_host
from tests.support.package import built
from tests.support.server import wait_until

expect.set_options(timeout=LONGEST_WAIT_MS)
IS_STORED = "Boolean(navigator.serviceWorker.controller)"
REVIEW = """async () => {
    const { call } = await import("./js/api.js");
    const { record } = JSON.parse(localStorage.getItem("cardbots")).match;
    const { decisions } = await call("BotService/ReviewGame", { record, seat: 0 });
    return decisions.map(({ move }) => Object.keys(move)[0]);
}"""


@pytest.fixture
def site(tmp_path):
    """The page lies in a folder of the host."""
    return shutil.copytree(built("page"), tmp_path / "cards")


def test_it_plays_on_once_its_host_is_gone(site, browser):
    with patient_page(browser) as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        with static_host(site.parent) as url:
            page.goto(f"{url}/cards/")
            expect(page.locator("#notice")).to_contain_text("the bots…")
            page.get_by_role("button", name="Deal").click()
            expect(page.locator("#choices .legal").first).to_be_visible()
            card = page.locator("#hand button").get_attribute("data-card")
            wait_until(lambda: page.evaluate(IS_STORED))

        page.goto(f"{url}/cards/index.html?from=bookmark")
        expect(page.locator("#hand button")).to_have_attribute("data-card", card)
        page.get_by_role("button", name="Hint", exact=True).click()
        page.locator("#hint li button").first.click()
        page.locator("#hand .legal").click()
        expect(page.get_by_role("button", name="Next round")).to_be_visible()
        assert page.evaluate(REVIEW) == ["bid", "card"]
        assert faults == []


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_a_failed_download_is_tried_again_and_a_new_release_replaces_the_old(site, browser):
    engine = site / "engine/engine.data"
    aside = engine.rename(site.parent / "aside")
    with static_host(site.parent) as url, patient_page(browser) as page:
        page.goto(f"{url}/cards/")
        expect(page.get_by_role("alert")).to_contain_text("engine.data gave HTTP 404")
        aside.rename(engine)
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_role("button", name="Deal")).to_be_visible()
        wait_until(lambda: page.evaluate(IS_STORED))

        for name, old, new in (
            ("index.html", "<title>", "<title>New "),
            ("offline.js", 'RELEASE = "', 'RELEASE = "new'),
        ):
            (site / name).write_text((site / name).read_text("utf-8").replace(old, new), "utf-8")
        page.evaluate("navigator.serviceWorker.ready.then((each) => void each.update())")
        wait_until(lambda: [" new" in name for name in page.evaluate("caches.keys()")] == [True])
        page.reload()
        assert page.title().startswith("New ")
