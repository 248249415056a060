"""From an empty install to printed cards and a child who is signed in."""

import subprocess

from playwright.sync_api import expect

from classroom.classes import school_classes, students
from classroom.limits import MAX_LIST_BYTES
from classroom.models import School, Student
from classroom.roster import ListedChild
from classroom.signing_in import joining
from tests import needs
from tests.browser import classroom_steps as steps
from tests.browser.accessibility import violations


def upload(page, content):
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Or choose a file").set_input_files(file)


def test_a_new_teacher_gets_a_class_signed_in_through_the_pages_alone(open_page, server):
    teacher = open_page(timezone_id="Pacific/Auckland")
    steps.first_run(teacher, server)
    steps.make_class(teacher)
    steps.paste_names(teacher, ["Ada Lovelace", "Okri, Ben", "<b>Zoë</b> Ball"])
    cards = steps.read_cards(teacher)
    assert list(cards) == ["<b>Zoë</b> B.", "Ada L.", "Ben O."]
    assert School.load().time_zone == "Pacific/Auckland"

    device = open_page()
    steps.sign_in(device, cards["<b>Zoë</b> B."])
    expect(device.get_by_role("banner")).to_contain_text("<b>Zoë</b> B.")

    # The next child at the device can neither go back to the last one's page nor needs the code.
    device.get_by_role("button", name="Not you?").click()
    expect(device.get_by_role("heading", name="Tap your name")).to_be_visible()
    device.go_back()
    expect(device.get_by_label("Class code")).to_be_visible()
    device.goto("/join/names")
    steps.give_name_and_secret(device, cards["Ada L."])

    ben = Student.objects.get(given_name="Ben")
    device.goto(f"/card#{joining.card_text(ben)}")
    device.get_by_role("button", name="Sign me in").click()
    expect(device.get_by_role("banner")).to_contain_text("Ben O.")


def test_a_teacher_is_led_from_files_that_will_not_do_to_one_that_does(
    open_page, teacher, school_class
):
    page = open_page(teacher, f"/classes/{school_class.pk}/add-students")
    upload(page, b"a" * (MAX_LIST_BYTES + 1))
    expect(page.get_by_role("alert")).to_contain_text("larger than 5 MB")

    # However soon after a preview appears a column is chosen, the choice must be heard.
    page.evaluate("htmx.config.defaultSettleDelay = 60_000")
    upload(page, b"SIS ID,Username\n007,Ada\n008,Ben\n009,Spare")
    page.get_by_label("Given or whole name").select_option(label="Username")
    expect(page.get_by_role("heading", name="3 students read")).to_be_visible()
    page.get_by_label("School id").select_option(label="SIS ID")
    expect(page.get_by_role("cell", name="007")).to_be_visible()
    assert not violations(page)

    page.get_by_label("Given name 2").fill("Benjamin")
    page.get_by_role("checkbox", name="Spare").uncheck()
    page.get_by_role("button", name="Add to the class").dblclick()
    expect(page.get_by_role("heading", name="2 students")).to_be_visible()
    stored = Student.objects.values_list("given_name", "school_id")
    assert list(stored) == [("Ada", "007"), ("Benjamin", "008")]


def test_cards_print_eight_to_a_page_and_none_is_cut(open_page, teacher, tmp_path):
    pdftotext = needs.program("pdftotext", "pdftotext")
    school_class = school_classes.make_class(teacher, "Year 5 " * 14)
    names = ["Aa " * 33, "Wilhelmina " * 9, *(f"ListedChild {number}" for number in range(16))]
    students.add_students(school_class, [ListedChild(name.strip()) for name in names])
    page = open_page(teacher, f"/classes/{school_class.pk}/cards")
    for paper in ("A4", "Letter"):
        page.pdf(path=tmp_path / "cards.pdf", format=paper)
        text = subprocess.check_output([pdftotext, tmp_path / "cards.pdf", "-"]).decode()
        sheets = text.split("\f")[:-1]
        for line in ("Go to", "Your secret", "Or scan me"):
            assert [sheet.count(line) for sheet in sheets] == [8, 8, 2]
