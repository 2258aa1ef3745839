"""The package's own behaviour in a browser, where a page cannot share memory with its worker."""

import pytest

from tests.support.browsers import patient_page, static_host
from tests.support.calls import ENDLESS, OPENING
from tests.support.server import running_server

ABORT = """async ([endless, quick]) => {
    const { load } = await import("/node_modules/cardbots/browser.js");
    const bots = await load();
    let ticks = 0;
    setInterval(() => ticks++, 50);
    const signal = AbortSignal.timeout(1500);
    const { name } = await bots.getMove(endless, { signal }).catch((error) => error);
    return [name, ticks, (await bots.getMove(quick, { timeoutMs: 120_000 })).stats.iterations];
}"""
CONNECT = """async (urls) => {
    const { connect } = await import("/node_modules/cardbots/browser.js");
    const ask = (url) => connect(url, { retries: 0 }).getMove({ agent: "nobody" }).catch(String);
    return Promise.all(urls.map(ask));
}"""


@pytest.fixture
def page(project, browser):
    with static_host(project) as url, patient_page(browser) as page:
        page.goto(url)
        yield page


def test_a_search_leaves_the_page_free_and_can_be_aborted(page):
    quick = OPENING | {"limit": {"iterations": 30}}
    name, ticks, iterations = page.evaluate(ABORT, [ENDLESS, quick])
    assert (name, iterations) == ("TimeoutError", 30)
    assert ticks > 1


def test_connect_needs_an_allowed_origin_and_no_engine(page, server):
    with running_server(f"[server]\nallowed_origins = ['{page.url.rstrip('/')}']") as allowing:
        allowed, barred = page.evaluate(CONNECT, [allowing.url, server.url])
    assert allowed.startswith("UnknownAgentError: ")
    assert barred.endswith("or does not allow this origin")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    names = [url.rpartition("/")[2] for url in fetched if "node_modules" in url]
    assert names == ["browser.js", "errors.js"]
