import pytest

from tests.rig.moderation import moderator, operator
from tests.rig.tables import person


@pytest.fixture
def anna(db):
    return person("Anna")


@pytest.fixture
def boris(db):
    return person("Boris")


@pytest.fixture
def vera(db):
    """A moderator."""
    return moderator("Vera")


@pytest.fixture
def olga(db):
    """The operator."""
    return operator("Olga")
