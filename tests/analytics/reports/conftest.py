import pytest
from django.urls import reverse

from analytics.totals.catch_up import catch_up
from tests import factories


@pytest.fixture
def ada(school_class):
    return factories.make_student(school_class, "Ada")


@pytest.fixture
def ben(school_class):
    return factories.make_student(school_class, "Ben")


@pytest.fixture
def read(teacher):
    """Opens a page as the teacher, once the reports have caught up. Give a route or an address."""
    client = factories.client_for(teacher)

    def opened(route, *args, **query):
        catch_up()
        ids = [getattr(arg, "pk", arg) for arg in args]
        address = route if route.startswith("/") else reverse(f"analytics:{route}", args=ids)
        response = client.get(address, query or None)
        assert response.status_code == 200
        return response

    return opened
