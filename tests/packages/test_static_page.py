"""The play page on a static host, and with no host at all."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from npm.builder.page import write_service_worker
from tests.support.browsers import LONGEST_WAIT_MS, patient_page, static_host
from tests.support.package import built
from tests.support.server import wait_until

expect.set_options(timeout=LONGEST_WAIT_MS)
READY = "Ready to play offline."
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((resolve) => (worker.onstatechange = resolve));
    }
}"""
FORGET_THE_ENGINE = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    await cache.delete("engine/engine.bin");
    await fetch("engine/engine.bin", {cache: "reload"});
}"""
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
            expect(page.locator("#offline")).to_have_text(READY)
            page.get_by_role("button", name="Deal").click()
            expect(page.locator("#choices .legal").first).to_be_visible()
            card = page.locator("#hand button").get_attribute("data-card")

        page.goto(f"{url}/cards/index.html?from=bookmark")
        expect(page.locator("#hand button")).to_have_attribute("data-card", card)
        page.get_by_role("button", name="Hint", exact=True).click()
        page.locator("#hint li button").first.click()
        page.locator("#hand .legal").click()
        expect(page.get_by_role("button", name="Next round")).to_be_visible()
        assert page.evaluate(REVIEW) == ["bid", "card"]
        assert faults == []


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_a_download_that_fails_or_stalls_can_be_tried_again(site, browser):
    held = []
    (site / "icon.svg").write_text("Another release's.")
    with static_host(site.parent) as url, patient_page(browser) as page:
        page.route("**/engine.bin", lambda route: route.fulfill(status=404), times=1)
        page.goto(f"{url}/cards/")
        expect(page.get_by_role("alert")).to_contain_text("engine.bin gave HTTP 404")

        page.route("**/engine.bin", lambda route: held.append(route), times=1)
        page.get_by_role("button", name="Try again").click()
        expect(page.get_by_role("alert")).to_contain_text("the bots have stopped loading")

        page.get_by_role("button", name="Try again").click()
        assert page.locator("#trouble").is_hidden()
        expect(page.get_by_role("button", name="Deal")).to_be_visible()
        expect(page.locator("#offline")).to_contain_text("Not saved for offline play.")


def test_a_release_replaces_the_last_only_once_it_is_whole(site, browser):
    def edit(name, old, new):
        (site / name).write_text((site / name).read_text("utf-8").replace(old, new), "utf-8")

    def title_after_an_update():
        page.evaluate(UPDATE)
        page.reload()
        return page.title()

    with static_host(site.parent) as url, patient_page(browser) as page:
        page.goto(f"{url}/cards/")
        expect(page.locator("#offline")).to_have_text(READY)

        # An upload has brought the new worker and the new page, but one script is still the old.
        edit("index.html", "<title>", "<title>New ")
        edit("js/words.js", '"Fox"', '"Wolf"')
        write_service_worker(site)
        edit("js/words.js", '"Wolf"', '"Fox"')
        assert title_after_an_update().startswith("cardbots")

        edit("js/words.js", '"Fox"', '"Wolf"')
        wait_until(lambda: title_after_an_update().startswith("New "))
        assert '"Wolf"' in page.evaluate("fetch('js/words.js').then((reply) => reply.text())")
        wait_until(lambda: len(page.evaluate("caches.keys()")) == 1)

        # A page that lost its engine to a newer release tries again as that release.
        engine = site / "engine/engine.bin"
        aside = engine.rename(site.parent / "aside")
        page.evaluate(FORGET_THE_ENGINE)
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("Paused")
        aside.rename(engine)
        edit("index.html", "<title>New ", "<title>Newer ")
        write_service_worker(site)
        page.evaluate(UPDATE)
        page.get_by_role("button", name="Try again").click()
        expect(page).to_have_title(re.compile("^Newer "))
