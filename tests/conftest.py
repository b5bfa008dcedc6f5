import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=300)
settings.load_profile("seeded")

pytest_plugins = ["support.mock", "support.servers", "support.browser"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("RASERO_NO_SKIPS"):
        report.outcome = "failed"
    return report
