import shutil

import pytest
from django.urls import reverse

from analytics.exports import views
from analytics.models.jobs import exports_folder
from analytics.totals.catch_up import catch_up
from classroom.models import Student
from tests import factories


@pytest.fixture
def client(teacher):
    return factories.client_for(teacher)


@pytest.fixture
def export(client):
    """Asks for a file about a class or a student, once the reports have caught up."""

    def ask(subject, contents, **filters):
        catch_up()
        route = "export_student" if isinstance(subject, Student) else "export_class"
        address = reverse(f"analytics:{route}", args=[subject.pk])
        return client.post(address, {"contents": contents, **filters})

    return ask


@pytest.fixture
def every_log_is_large(monkeypatch):
    monkeypatch.setattr(views, "MOST_CLAIMS_AT_ONCE", 0)
    shutil.rmtree(exports_folder(), ignore_errors=True)
