import pytest

from tests.support.browsers import PROGRAMS, launched
from tests.support.package import new_project


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return new_project(tmp_path_factory.mktemp("project"))


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request):
    with launched(request.param) as browser:
        yield browser
