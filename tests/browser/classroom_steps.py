"""What a teacher and a child do to get started, through the pages alone."""

import re
from dataclasses import dataclass

from playwright.sync_api import expect

PASSWORD = "three unrelated words"


@dataclass(frozen=True)
class Card:
    name: str
    code: str
    secret: list[str]


def first_run(page, server, name="Ms Reed", username="reed"):
    """Follow the link that the server printed. The test must not have made a teacher."""
    page.goto(re.search(r"/welcome/\w+", server.output)[0])
    make_account(page, name, username)


def make_account(page, name, username):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Type it again").fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()
    expect(page.get_by_role("heading", name="Your classes")).to_be_visible()


def make_class(page, name="Year 5", words=False):
    """From the list of classes to the new class's page for adding students."""
    page.get_by_label("Class name").fill(name)
    if words:
        page.get_by_label("Two words to type").check()
    page.get_by_role("button", name="Make the class").click()
    expect(page.get_by_role("heading", name="Add students")).to_be_visible()
    # Names that were pasted before its script had come would get no preview.
    page.wait_for_load_state()


def paste_names(page, names):
    """From the page for adding students to the class's page."""
    page.get_by_label("Paste names").fill("\n".join(names))
    page.get_by_role("button", name="Add to the class").click()
    expect(page.get_by_role("link", name="Print sign-in cards")).to_be_visible()


def read_cards(page):
    """From the class's page and back again. The cards, by the name that each shows."""
    page.get_by_role("link", name="Print sign-in cards").click()
    expect(page.get_by_role("heading", name="Sign-in cards")).to_be_visible()
    page.wait_for_load_state()
    cards = [
        Card(
            card.get_by_role("heading").inner_text(),
            card.locator(".class-code").inner_text(),
            " ".join(card.locator(".word, .words").all_inner_texts()).split(),
        )
        for card in page.locator(".sign-in-cards > li").all()
    ]
    page.get_by_role("link", name="Students", exact=True).click()
    return {card.name: card for card in cards}


def sign_in(page, card):
    """From the front page to the child's home page."""
    page.get_by_label("Class code").fill(card.code)
    page.get_by_role("button", name="Next").click()
    give_name_and_secret(page, card)


def give_name_and_secret(page, card):
    page.get_by_role("link", name=card.name, exact=True).click()
    page.wait_for_url(re.compile(r"/join/\d+"))
    if len(card.secret) == 2:
        page.get_by_label("Your secret words").fill(" ".join(card.secret))
    else:
        for picture in card.secret:
            page.get_by_role("button", name=picture, exact=True).click()
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.get_by_role("button", name="Not you?")).to_be_visible()
