import pytest

from tests.campaign import party


@pytest.fixture
def game():
    return party()
