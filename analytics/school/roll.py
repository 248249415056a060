"""Who is at the school today, by year, class and set."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from classroom.models import Enrolment, SchoolClass, Student


@dataclass(frozen=True)
class ClassRoll:
    school_class: SchoolClass
    students: list[Student]


@dataclass(frozen=True)
class YearRoll:
    year: int | None
    classes: list[ClassRoll]

    @property
    def name(self) -> str:
        return _("Other classes") if self.year is None else _("Year %(year)d") % {"year": self.year}

    @property
    def students(self) -> list[Student]:
        """A child counts once, in the year of their home class."""
        return [
            student
            for roll in self.classes
            for student in roll.students
            if student.school_class_id == roll.school_class.pk
        ]


@dataclass(frozen=True)
class SchoolRoll:
    years: list[YearRoll]
    sets: list[ClassRoll]
    # There are no real children yet. Once there are, the simulated ones are left out.
    simulated: bool

    @property
    def students(self) -> list[Student]:
        return [student for year in self.years for student in year.students]

    @property
    def classes(self) -> list[ClassRoll]:
        return [roll for year in self.years for roll in year.classes]

    @classmethod
    def load(cls) -> "SchoolRoll":
        classes = SchoolClass.objects.filter(archived=False).in_bulk()
        students = Student.objects.filter(archived=False, school_class__in=list(classes))
        # Secrets and aids are not so much as read.
        names = students.only(
            "school_class", "given_name", "family_name", "display_name", "school_id"
        )
        at_school = {student.pk: student for student in names}
        for student in at_school.values():
            student.school_class = classes[student.school_class_id]
        simulated = bool(at_school) and all(s.school_class.simulated for s in at_school.values())

        members = defaultdict(list)
        now_in = Enrolment.objects.filter(ended_at=None).values_list("school_class", "student")
        for class_id, student_id in now_in:
            if student_id in at_school:
                members[class_id].append(at_school[student_id])
        rolls = [
            ClassRoll(one, sorted(members[one.pk], key=Student.alphabetically))
            for one in sorted(classes.values(), key=SchoolClass.alphabetically)
            if members[one.pk] and one.simulated == simulated
        ]
        homes = [roll for roll in rolls if not roll.school_class.is_set]
        homes.sort(key=lambda roll: (roll.school_class.year is None, roll.school_class.year))
        years = groupby(homes, key=lambda roll: roll.school_class.year)
        return cls(
            [YearRoll(year, list(in_year)) for year, in_year in years],
            [roll for roll in rolls if roll.school_class.is_set],
            simulated,
        )
