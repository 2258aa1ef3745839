import pytest

from tests.server.page.visit import Visit, new_tab
from tests.support.browsers import launched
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
def browser(request):
    with launched(request.config.getoption("browser")) as browser:
        yield browser


# A new tab takes longer to open than most tests take to run.
@pytest.fixture(scope="module")
def tab(browser):
    return new_tab(browser)


@pytest.fixture
def new_visit(browser, tab, page_server):
    """Makes visits. Afterwards, none may have hit a script error or called another origin."""
    visits = []

    def new_visit(saved=None, url=page_server.url, has_touch=False, **options):
        is_shareable = not (visits or has_touch) and url == page_server.url
        page = tab if is_shareable else new_tab(browser, has_touch=has_touch)
        visits.append(Visit(page, url, saved, **options))
        return visits[-1]

    yield new_visit
    for visit in visits:
        visit.leave() if visit.page is tab else visit.page.context.close()
    for visit in visits:
        assert visit.faults == []
        assert {r.url for r in visit.requests if not r.url.startswith(f"{visit.url}/")} == set()
