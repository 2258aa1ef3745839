import os

import pytest

pytest_plugins = ["tests.support.commands", "tests.support.fixtures"]
# They test what `make dist` builds, so they run only when they are named.
collect_ignore = ["native", "packages"]


def pytest_addoption(parser):
    parser.addoption(
        "--browser", choices=["chromium", "firefox"], default="chromium", help="for the play page"
    )


def _fail_if_skipped(report):
    """In CI every tool is installed, so a skip would only hide a test."""
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))
