import pytest

from tests import curators


@pytest.fixture
def curator(db):
    return curators.signed_in("Curators")
