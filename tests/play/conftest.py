import pytest
from support.driver import SessionDriver

from gaygordons.storage.store import Store


@pytest.fixture
def player():
    player = SessionDriver(Store.create_in_memory())
    player.deal_game(100001)
    return player
