import pytest
from support.driver import SessionDriver

from gaygordons.storage.store import Store


@pytest.fixture
def driver():
    """A session on an in-memory store, with deal 100001 unplayed as its current game."""
    driver = SessionDriver(Store.create_in_memory())
    driver.deal_game(100001)
    return driver
