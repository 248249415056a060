"""A teacher's classes, a class's students, and its cards."""

from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from classroom import rolls
from classroom.access import TeacherRequest, teacher_required, teaches_class
from classroom.audit.recording import record
from classroom.classes import choices
from classroom.classes.forms import NewClassForm
from classroom.classes.school_classes import make_class
from classroom.form_pages import posted
from classroom.models import Action, SchoolClass, Student
from classroom.signing_in import addresses, joining
from classroom.signing_in.throttle import SECRETS


@teacher_required
def classes(request: TeacherRequest) -> HttpResponse:
    form = NewClassForm(posted(request))
    if form.is_valid():
        made = make_class(request.user, **form.cleaned_data)
        return redirect("classroom:add_students", made.pk)
    size = Count("enrolments", filter=Q(enrolments__ended_at=None))
    mine = sorted(request.user.classes.annotate(size=size), key=SchoolClass.alphabetically)
    context = {
        "form": form,
        "classes": [each for each in mine if not each.archived],
        "has_sample": any(each.simulated and not each.archived for each in mine),
        "archived": choices.classes(each for each in mine if each.archived),
    }
    if not context["classes"] and (request.user.is_admin or request.user.is_school_lead):
        others = SchoolClass.objects.filter(archived=False, simulated=False, is_set=False)
        context["school_classes"] = others.count()
    return render(request, "classroom/classes.html", context)


@teaches_class
def class_page(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    everyone = rolls.everyone(school_class)
    at_home = [student for student in everyone if not student.away_from_home]
    waiting = SECRETS.waiting(student.pk for student in at_home)
    context = {
        **addresses.how_to_join(request, school_class),
        "students": [student for student in everyone if student.in_class],
        "guests": choices.students(one for one in everyone if one.in_class and one.away_from_home),
        "archived": choices.students(student for student in at_home if student.archived),
        "leavers": choices.students(student for student in everyone if student.has_moved_on),
        "locked": [student for student in at_home if student.pk in waiting],
        "show_secrets": "secrets" in request.GET,
    }
    if context["show_secrets"]:
        record(request.user, Action.Kind.SAW_SECRETS, school_class)
    page = "sets/set.html" if school_class.is_set else "class.html"
    return render(request, f"classroom/{page}", context)


@teaches_class
def cards(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    students = sorted(school_class.students.filter(archived=False), key=Student.alphabetically)
    if school_class.archived:
        students = []
    if chosen := request.GET.getlist("student"):
        students = [student for student in students if str(student.pk) in chosen]
    if students:
        only = students[0] if len(students) == 1 else None
        record(request.user, Action.Kind.SAW_SECRETS, school_class, only)
    card_url = addresses.join_url(request) + reverse("classroom:card")

    def scanned(student: Student) -> str:
        language = f"?language={student.language}" if student.language else ""
        return f"{card_url}{language}#{joining.card_text(student)}"

    context = {
        **addresses.how_to_join(request, school_class),
        "cards": [(each, addresses.qr_code(scanned(each))) for each in students],
    }
    return render(request, "classroom/cards.html", context)
