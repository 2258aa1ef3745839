import pytest

from tests.support import library, requests


@pytest.fixture(scope="session")
def driver(tmp_path_factory):
    return library.native_driver(tmp_path_factory.mktemp("native"))


@pytest.fixture(scope="session")
def asked():
    return requests.real_play(400)


@pytest.fixture(scope="session")
def expected(asked):
    answers = list(map(requests.served, asked))
    assert all("move" in answer for answer in answers)
    return answers
