import re
import time

import pytest
from playwright.sync_api import expect

from classroom.models import Provider
from tests import factories
from tests.browser.accessibility import violations
from tests.provider import running

PASSWORD = "three unrelated words"


@pytest.fixture
def provider(server):
    with running.Provider(server.url) as provider:
        yield provider


def sign_in_at_the_provider(page, change=lambda address: address):
    page.wait_for_url(re.compile("/authorize/"))
    page.goto(change(page.url))
    page.get_by_label("Account").fill("reed")
    page.get_by_role("button", name="Next").click()


def test_an_admin_sets_it_up_and_only_a_sound_token_signs_them_in(open_page, provider):
    admin = factories.make_teacher(is_admin=True)
    admin.set_password(PASSWORD)
    admin.save()
    page = open_page(admin, "/school")
    page.get_by_role("link", name="Use Google or Microsoft accounts").click()
    for field in ("issuer", "client_id", "client_secret", "domain"):
        page.fill(f"[name={field}]", provider.form()[field])
    page.get_by_role("button", name="Check and save").click()
    provider.has_account("reed")
    page.get_by_role("link", name="Link my school account").click()
    sign_in_at_the_provider(page)
    page.get_by_label("Username").fill(admin.username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("reed@school.test")).to_be_visible()
    assert not violations(page)
    page.get_by_role("button", name="Yes, it is mine").click()
    page.get_by_role("button", name="Sign out").click()

    def attempt(*change):
        page.goto("/sign-in")
        page.get_by_role("link", name="Sign in with your school account").click()
        sign_in_at_the_provider(page, *change)

    def is_refused(reason):
        expect(page.get_by_role("heading", name="That did not sign you in")).to_be_visible()
        assert reason in Provider.objects.get().problem
        page.goto("/classes")
        expect(page.get_by_role("heading", name="Teacher sign-in")).to_be_visible()

    attempt(lambda address: address.replace("state=", "state=x"))
    is_refused("")
    attempt(lambda address: address.replace("nonce=", "nonce=x"))
    is_refused("nonce")
    for claims, reason in (
        ({"iss": "http://localhost/another-tenant"}, "iss"),
        ({"hd": "elsewhere.test"}, "outside school.test"),
        ({"exp": int(time.time()) - 3600}, "expired"),
    ):
        provider.has_account("reed", **claims)
        attempt()
        is_refused(reason)

    provider.has_account("reed")
    attempt()
    expect(page.get_by_role("heading", name="Your classes")).to_be_visible()
    assert Provider.objects.get().problem == ""
