"""Class code, name and secret; or the card."""

import re
from datetime import timedelta

import httpx
import pytest
import time_machine
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from classroom import housekeeping
from classroom.classes import school_classes, students
from classroom.models import KnownAddress, Tries
from classroom.roster import ListedChild
from classroom.signing_in import codes, joining
from tests import factories
from tests.classroom.pages import give_secret, is_teacher, url, who_is_playing, words
from tests.sockets import open_socket, receive


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def scan(text):
    return Client().post(url("card"), {"card": text})


def type_code(code, address="203.0.113.5"):
    return Client(REMOTE_ADDR=address).post(url("join"), {"code": code})


def test_a_child_signs_in_with_the_code_their_name_and_their_pictures(ada):
    assert len(codes.pictures_in(ada.secret)) == 3
    assert who_is_playing(give_secret(ada).client) == ada


def test_pictures_count_only_in_order(ada):
    page = give_secret(ada, " ".join(reversed(ada.secret.split())))
    assert "Not quite" in words(page)
    assert who_is_playing(page.client) is None


def test_case_and_spaces_never_matter(teacher, client):
    school_class = school_classes.make_class(teacher, "Year 6", secret_kind="words")
    (cy,) = students.add_students(school_class, [ListedChild("Cy")])
    client.post(url("join"), {"code": f" {school_class.spaced_code.lower()} "})
    client.post(url("join_secret", cy), {"secret": cy.secret.title().replace(" ", "") + " "})
    assert who_is_playing(client) == cy


def test_codes_have_no_look_alikes(db):
    assert not set("".join(codes.new_class_code() for _ in range(50))) & set("O0IL1S5B8Z2")


def test_a_wrong_code_is_kept_for_correcting(db):
    assert 'value="CDF 123"' in type_code("CDF 123").text


def test_a_code_reveals_only_display_names(client, ada, ben):
    students.archive_student(ben)
    pages = client.post(url("join"), {"code": ada.school_class.code}, follow=True).text
    pages += client.get(url("join_secret", ada)).text
    assert "Ada L." in pages
    assert not re.search(f"Lovelace|Ben O|{ada.secret}|{ada.card_key}", pages)


def test_one_classs_code_opens_no_other_classs_names(client, teacher, ada):
    client.post(url("join"), {"code": school_classes.make_class(teacher, "Year 6").code})
    assert client.post(url("join_secret", ada), {"secret": ada.secret}).url == url("join")
    assert who_is_playing(client) is None


def test_changing_the_code_shuts_out_those_who_had_the_old_one(as_teacher, client, ada):
    playing = give_secret(ada).client
    client.post(url("join"), {"code": ada.school_class.code})
    as_teacher.post(url("change_code", ada.school_class))
    assert client.get(url("join_names")).url == url("join")
    assert "No class has that code" in words(type_code(ada.school_class.code))
    assert who_is_playing(playing) == ada


def test_wrong_secrets_hold_up_that_child_and_nobody_else_at_the_address(ada, ben):
    for _ in range(5):
        assert give_secret(ada, "wrong").status_code == 200
    refused = give_secret(ada)
    assert refused.status_code == 429
    assert "Wait 1 minute" in words(refused)
    assert who_is_playing(give_secret(ben).client) == ben
    with later(seconds=31):
        assert who_is_playing(give_secret(ada).client) == ada


def test_a_day_of_guessing_gets_fewer_than_twenty_tries(ada):
    tries, end = 0, timezone.now() + timedelta(days=1)
    with later() as clock:
        while timezone.now() < end and tries < 20:
            assert give_secret(ada, "wrong").status_code == 200
            tries += 1
            clock.move_to(Tries.objects.get().wait_until + timedelta(seconds=1))
    assert 5 < tries < 20


def test_a_locked_out_child_can_scan_their_card_or_be_unlocked(as_teacher, ada):
    for _ in range(5):
        give_secret(ada, "wrong")
    assert who_is_playing(scan(joining.card_text(ada)).client) == ada
    assert "Ada Lovelace is locked out" in words(as_teacher.get(url("class", ada.school_class)))
    as_teacher.post(url("unlock_student", ada))
    assert who_is_playing(give_secret(ada).client) == ada


def test_guessing_codes_is_throttled_so_that_a_right_guess_shows_nothing(school_class):
    assert {type_code(f"WRONG{n}").status_code for n in range(30)} == {200}
    assert type_code("WRONG").status_code == type_code(school_class.code).status_code == 429
    assert type_code(school_class.code, "203.0.113.6").status_code == 302


def test_nonsense_typed_in_school_keeps_no_class_out(as_teacher, school_class):
    as_teacher.get(url("cards", school_class), REMOTE_ADDR="203.0.113.5")
    assert [type_code("WRONG").status_code for _ in range(31)][-1] == 429
    assert type_code(school_class.code).status_code == 302


def test_addresses_are_kept_only_as_hashes_and_then_forgotten(school_class):
    type_code("WRONG")
    type_code(school_class.code)
    kept = [*Tries.objects.values(), *KnownAddress.objects.values()]
    assert len(kept) == 2
    assert "203.0" not in str(kept)
    with later(days=91):
        housekeeping.forget_expired()
    assert not Tries.objects.exists()
    assert not KnownAddress.objects.exists()


@pytest.mark.parametrize("text", ["", "{pk}", "{pk}.", "{pk}.wrong", "².x", "9" * 30 + ".x"])
def test_a_card_that_is_not_right_signs_nobody_in(ada, text):
    page = scan(text.format(pk=ada.pk))
    assert "does not work" in words(page)
    assert who_is_playing(page.client) is None


def test_resetting_a_secret_ends_the_old_secret_card_and_sessions(as_teacher, ada):
    playing = give_secret(ada).client
    as_teacher.post(url("reset_secret", ada))
    assert who_is_playing(playing) is None
    assert who_is_playing(give_secret(ada).client) is None
    assert who_is_playing(scan(joining.card_text(ada)).client) is None
    ada.refresh_from_db()
    assert who_is_playing(give_secret(ada).client) == ada


def test_resetting_a_secret_closes_the_childs_open_socket(server, as_teacher, ada, ben):
    game = factories.make_game(ada, ben)
    as_teacher.get(url("classes"))
    cookies = {name: cookie.value for name, cookie in as_teacher.cookies.items()}
    with open_socket(server, game, ada) as socket:
        receive(socket)
        form = {"csrfmiddlewaretoken": cookies["csrftoken"]}
        with httpx.Client(base_url=server.url, cookies=cookies, trust_env=False) as browser:
            assert browser.post(url("reset_secret", ada), data=form).is_redirect
        with pytest.raises(ConnectionClosed, match="4401"):
            receive(socket)


def test_not_you_signs_out_and_offers_the_classs_names(ada, ben):
    device = give_secret(ada).client
    assert "Ben O." in words(device.post(url("sign_out"), follow=True))
    assert who_is_playing(device) is None


def test_the_next_child_on_a_device_ends_the_last_ones_session(ada, ben):
    device = give_secret(ada).client
    copied = Client()
    copied.cookies["sessionid"] = device.cookies["sessionid"].value
    give_secret(ben, client=device)
    assert (who_is_playing(device), who_is_playing(copied)) == (ben, None)


def test_a_child_on_the_teachers_device_is_not_the_teacher(as_teacher, ada):
    give_secret(ada, client=as_teacher)
    assert not is_teacher(as_teacher)


def test_a_shared_device_does_not_stay_signed_in_as_the_last_child(ada):
    page = give_secret(ada)
    assert not page.cookies["sessionid"]["max-age"]
    assert "no-store" in page.client.get("/", follow=True)["Cache-Control"]
    with later(minutes=31):
        assert who_is_playing(page.client) is None


def test_a_child_who_keeps_working_stays_signed_in_for_up_to_four_hours(ada):
    device = give_secret(ada).client
    for minutes in range(25, 240, 25):
        with later(minutes=minutes):
            assert "Ada L." in words(device.get("/", follow=True, headers={"accept": "text/html"}))
    with later(minutes=241):
        assert who_is_playing(device) is None
