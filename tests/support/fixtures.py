"""The server that most tests share."""

from collections.abc import Iterator

import pytest

from tests.support.server import Server, running_server


@pytest.fixture(scope="session")
def server() -> Iterator[Server]:
    """A server with the default config, for tests that leave it as they found it."""
    with running_server(workers=2) as running:
        yield running
        assert "Traceback" not in running.log()
        assert "a call failed" not in running.log()
