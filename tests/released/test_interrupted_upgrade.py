"""An upgrade that is cut short finishes at the next start."""

from unittest import mock

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models.signals import post_migrate

from cardinal.backups.saving import save
from cardinal.cli import startup
from tests import factories
from tests.released.conftest import sqlite_database
from tests.released.stored import IDS
from tests.services.school import using_database


@pytest.fixture
def released_school(request, tmp_path, settings, django_test_environment, django_db_blocker):
    settings.DATA_DIR = tmp_path
    with django_db_blocker.unblock(), using_database(sqlite_database(request, tmp_path, True)):
        yield


def cut_short_after(*migrated):
    with (
        mock.patch.object(post_migrate, "send", side_effect=KeyboardInterrupt),
        pytest.raises(KeyboardInterrupt),
    ):
        call_command("migrate", *migrated, verbosity=0)


@pytest.mark.parametrize("migrated", [["classroom"], []], ids=["part way", "at the very end"])
def test_an_erased_childs_id_is_still_given_to_nobody(released_school, migrated):
    cut_short_after(*migrated)

    startup.migrate()

    assert factories.make_student(factories.make_class()).pk > IDS["erased student"]
    assert "last_ids" not in connection.introspection.table_names()


def test_a_backup_made_meanwhile_has_the_ids(released_school, tmp_path):
    cut_short_after("classroom")

    manifest = save(tmp_path / "meanwhile.zip")

    assert manifest.tables["classroom_student"].last_id == IDS["erased student"]


def test_djangos_own_command_keeps_the_ids_too(released_school):
    call_command("migrate", verbosity=0)

    assert factories.make_student(factories.make_class()).pk > IDS["erased student"]
