import pytest

from tests.support import requests


@pytest.fixture(scope="session")
def asked():
    return requests.real_play(400)


@pytest.fixture(scope="session")
def expected(asked):
    answers = list(map(requests.served, asked))
    assert all("move" in answer for answer in answers)
    return answers
