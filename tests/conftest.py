import os
import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

# A shell's background job ignores Ctrl+C, and so would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--without-numba", action="store_true", help="leave out `compiled` tests")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if config.getoption("--without-numba") and item.get_closest_marker("compiled"):
            item.add_marker(pytest.mark.skip(f"{item.originalname} needs Numba"))
        if os.name == "nt" and (posix := item.get_closest_marker("posix")):
            item.add_marker(pytest.mark.skip(f"{item.originalname} needs {posix.args[0]}"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data directory."""
    monkeypatch.setenv("GAYGORDONS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
