import pytest

from tests.server.page.visit import Visit, chromium
from tests.support.server import running_server

CONFIG = """
[agents.club-player]
extends = "heuristic"
description = "<img src=x onerror=alert(1)> plays on Tuesdays"
"""


@pytest.fixture(scope="session")
def page_server():
    with running_server(CONFIG) as server:
        yield server


# Playwright holds the thread's event loop while it is open, so it must not outlive a module.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_visit(browser, page_server):
    """Makes visits. Afterwards, none may have hit a script error or called another origin."""
    visits = []

    def new_visit(saved=None, url=page_server.url, **options):
        visits.append(Visit(browser, url, saved, **options))
        return visits[-1]

    yield new_visit
    for visit in visits:
        visit.context.close()
        assert visit.faults == []
        assert {r.url for r in visit.requests if not r.url.startswith(f"{visit.url}/")} == set()
