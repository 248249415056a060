"""The school that `cardinal demo` serves: one teacher, and the sample class or school."""

import gc

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import get_random_string
from tqdm import tqdm

from analytics.sample import make_sample_class
from analytics.sample.school import make_sample_school
from cardinal.cli import greeting
from cardinal.server import addresses
from classroom.accounts import teachers
from classroom.models import Teacher
from classroom.signing_in import codes


def make_school(*, several_classes: bool) -> list[str]:
    """Returns the lines that say how to get in."""
    password = get_random_string(10, codes.CODE_LETTERS).lower()
    teacher = Teacher(username="demo", name="Demo teacher", is_school_lead=several_classes)
    teacher.set_password(password)
    teachers.found_school(teacher, settings.TIME_ZONE)

    style = "{desc} {bar:30} {percentage:.0f}%"
    with tqdm(desc="Simulating play", bar_format=style, leave=False, disable=None) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        # The simulation leaves little for the collector, which would take a sixth of the time.
        gc.disable()
        make = make_sample_school if several_classes else make_sample_class
        school_class = make(teacher, progress=show)
        gc.enable()
    student = school_class.students.earliest("pk")

    # Browsers keep cookies by host name, so under two names both can be signed in at once.
    for_teacher, for_student = (addresses.url(h, settings.PORT) for h in ("127.0.0.1", "localhost"))
    return [
        greeting.running(settings.HOST, settings.PORT),
        "",
        f"Teacher  {for_teacher}{reverse('classroom:teacher_sign_in')}",
        f"         username: {teacher.username}",
        f"         password: {password}",
        "",
        f"Student  {for_student}{reverse('classroom:join')}",
        f"         class code: {school_class.code}",
        f"         name: {student.display_name}",
        f"         secret: {student.secret}",
        "",
        "The students are simulated. Press Ctrl+C to stop, and everything is thrown away.",
    ]
