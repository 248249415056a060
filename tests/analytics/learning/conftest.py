import pytest

from tests.analytics.learning.claims import Pupil


@pytest.fixture
def child():
    return Pupil()
