"""From an empty install to a child who is signed in."""

from playwright.sync_api import expect

from tests.browser import classroom_steps as steps


def test_a_new_teacher_gets_a_class_signed_in_through_the_pages_alone(open_page, server):
    teacher = open_page()
    steps.first_run(teacher, server)
    steps.make_class(teacher)
    steps.paste_names(teacher, ["Ada Lovelace", "Okri, Ben", "<b>Zoë</b> Ball"])
    cards = steps.read_cards(teacher)
    assert list(cards) == ["<b>Zoë</b> B.", "Ada L.", "Ben O."]

    child = open_page()
    steps.sign_in(child, cards["<b>Zoë</b> B."])
    expect(child.get_by_role("banner")).to_contain_text("<b>Zoë</b> B.")
