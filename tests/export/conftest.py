import pytest

from support.exporting import fill_yard


@pytest.fixture
def yard(review):
    return fill_yard(review)
