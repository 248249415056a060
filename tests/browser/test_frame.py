from tests import factories


def test_the_server_answers_a_browser(open_page):
    page = open_page(factories.make_teacher(), "/healthz")
    assert page.inner_text("body").strip() == "ok"
