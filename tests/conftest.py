import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# No test, nor any command that it runs, fetches or loads the model unless it asks for that.
os.environ["RULEBINDER_MODEL"] = "none"

pytest_plugins = ["browsing"]

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The publishers' documents, which are read in place and never committed."""
    if not (SHARED / "sources").is_dir():
        pytest.skip("needs the publishers' documents in ../shared")
    return SHARED


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and (SHARED / "sources").is_dir():
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True, scope="session")
def _no_outside_cache():
    os.environ.pop("RULEBINDER_CACHE", None)
