"""`cardbots/lite` answers and refuses as the server does, and fetches none of Pyodide."""

import pytest

from tests.cases.positions import REFUSED
from tests.support import requests
from tests.support.browsers import patient_page, static_host
from tests.support.calls import ENDLESS, OPENING
from tests.support.package import LITE, in_a_browser, in_node, replies

SEEDED = OPENING | {"agent": "medium", "seed": 2**32 - 1, "limit": {"iterations": 50}}
BAD = [
    *(("getMove", request) for request, _ in REFUSED.values()),
    *(("getMove", request) for request in ([], "hard", {}, {"wot": {}}, {"whot": []})),
    ("getMove", OPENING | {"agent": "Ọlá \N{GRINNING FACE}\0"}),
    ("getMove", OPENING | {"seed": 2**32}),
    ("getMove", OPENING | {"limit": {"timeMs": 60_000}}),
    ("getMove", OPENING | {"agent": "x" * 2**20}),
    *(("getMoves", request) for request in ([], {"request": []}, {"requests": {}})),
    ("getMoves", {"requests": [{}] * 257}),
    ("getMoves", {"requests": [{"agent": "x" * 2**13}] * 2**7}),
]
BATCHES = [{}, {"requests": [SEEDED, {}, SEEDED | {"agent": "nobody"}]}, {"requests": [{}] * 256}]
ABORT = """async ([endless, quick]) => {
    const { load } = await import("/node_modules/cardbots/lite-browser.js");
    const bots = await load();
    const signal = AbortSignal.timeout(200);
    const { name } = await bots.getMove(endless, { signal }).catch((error) => error);
    return [name, (await bots.getMove(quick, { timeoutMs: 9000 })).stats.iterations];
}"""


@pytest.fixture(scope="module")
def calls():
    return [("getMove", request) for request in requests.real_play(150)]


@pytest.fixture(scope="module")
def expected(calls):
    return [requests.served(request) for _, request in calls]


def assert_alike(answers, expected):
    pairs = requests.comparable(replies(answers), expected)
    assert len(pairs) > 0.9 * len(expected)
    assert [ours for ours, _ in pairs] == [theirs for _, theirs in pairs]


def test_node(project, calls, expected):
    """The bad calls come first, so that the rest show an engine that goes on working."""
    assert_alike(in_node(project, [*BAD, *calls], LITE)[len(BAD) :], expected)


def test_a_browser(project, calls, expected, browser):
    assert_alike(in_a_browser(project, calls, browser, LITE), expected)


def test_errors_and_batches(project, server):
    def gist(answer):
        if "error" in answer:
            return answer["error"] | {"message": bool(answer["error"]["message"])}
        if "response" in answer:
            return answer["response"]
        return list(map(gist, answer["reply"].get("results", ())))

    calls = [*BAD, *(("getMoves", batch) for batch in BATCHES)]
    ours, theirs = in_node(project, calls, LITE), in_node(project, calls, url=server.url)
    assert list(map(gist, ours)) == list(map(gist, theirs))


def test_a_page_fetches_only_its_own_files_and_can_abort(project, browser):
    with static_host(project) as url, patient_page(browser) as page:
        page.goto(url)
        assert page.evaluate(ABORT, [ENDLESS, SEEDED]) == ["TimeoutError", 50]
        fetched = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    names = {url.rpartition("/")[2] for url in fetched if "node_modules" in url}
    assert names | {"lite-worker.js"} == set(LITE.files)
    for name in LITE.files:
        assert b"pyodide" not in (project / "node_modules/cardbots" / name).read_bytes().lower()
