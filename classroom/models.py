"""The people of a school. Of a child we keep a name, their classes and a school id."""

import secrets
from datetime import datetime
from typing import Any, ClassVar, Self, TypeVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom import sql
from classroom.limits import MAX_NAME_LENGTH
from classroom.sorting import SortKey, sort_key

Row = TypeVar("Row", bound=models.Model)


def new_key() -> str:
    return secrets.token_urlsafe(16)


class School(models.Model):
    """The school's own settings: one row."""

    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    # Games older than this are deleted. Empty keeps them.
    retention_months = models.PositiveSmallIntegerField(null=True, blank=True)
    # How far back games were last deleted, or an admin has agreed that they may be.
    games_kept_from = models.DateTimeField(null=True, blank=True)
    # How many games are past their time, but too many to delete without an admin's word.
    games_held_back = models.PositiveIntegerField(default=0)
    # What the clock last read, and when it last leapt ahead: see `classroom.clock`.
    clock_read = models.DateTimeField(null=True, blank=True)
    clock_leapt_at = models.DateTimeField(null=True, blank=True)
    # When classes were last moved up, so that it is not done twice by mistake.
    year_ended_at = models.DateTimeField(null=True, blank=True)
    # Where nightly backups go. None are made until an admin chooses.
    backup_folder = models.CharField(max_length=500, blank=True)

    def __str__(self) -> str:
        return "School"

    @classmethod
    def load(cls) -> "School":
        return _SCHOOL.first("TRUE ORDER BY id") or cls(pk=1)

    @classmethod
    def lock(cls) -> "School":
        """The row, held until the transaction ends, so that changes to the staff take turns."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]


_SCHOOL = sql.Columns(School)


class Teacher(AbstractBaseUser):
    username = models.CharField(_("username"), max_length=150, unique=True)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    is_admin = models.BooleanField(default=False)
    # A maths lead or head, who may read every class's reports and change nothing.
    is_school_lead = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)

    USERNAME_FIELD = "username"
    objects = BaseUserManager["Teacher"]()

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return super().normalize_username(username).strip().lower()

    def alphabetically(self) -> SortKey:
        return sort_key(self.name)


class Invitation(models.Model):
    """A link that makes one teacher's account."""

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=32, unique=True, default=new_key)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class Undeleted(models.Manager[Row]):
    """Hides what is marked as deleted, until `games.history.deleting` has removed it."""

    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(deleted=False)


class SchoolClass(models.Model):
    class SecretKind(models.TextChoices):
        PICTURES = "pictures", _("Pictures")
        WORDS = "words", _("Words")

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    code = models.CharField(max_length=12, unique=True)
    teachers = models.ManyToManyField(Teacher, related_name="classes")
    # A set borrows children from their classes, for an intervention or a club. It is nobody's home.
    is_set = models.BooleanField(default=False)
    # The year or grade, as the school counts them. Empty if it is unknown or mixed.
    year = models.PositiveSmallIntegerField(null=True, blank=True)
    secret_kind = models.CharField(max_length=10, choices=SecretKind, default=SecretKind.PICTURES)
    archived = models.BooleanField(default=False)
    simulated = models.BooleanField(default=False)
    # For those whose home class it is: they may start any game, with nothing set.
    free_play = models.BooleanField(default=True)
    sounds_in_lessons = models.BooleanField(default=False)
    # On a shared device, the next child's cards show at once, with no cover between turns.
    open_hands = models.BooleanField(default=False)
    # The times tables taught so far. Empty until a teacher says, which holds nothing back.
    tables_taught = models.JSONField(default=list)
    # A deleted class has no name, teachers or students. Its row stays for as long as it holds
    # games that were played by children who are still at the school.
    deleted = models.BooleanField(default=False)

    objects: ClassVar[Undeleted[Self]] = Undeleted()
    with_deleted: ClassVar[models.Manager["SchoolClass"]] = models.Manager()

    # Not stored: `classroom.access` sets this for a school lead who does not teach the class.
    read_only: bool = False

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def spaced_code(self) -> str:
        """The code in two halves, which a child can copy without losing their place."""
        return f"{self.code[:3]} {self.code[3:]}"

    def alphabetically(self) -> SortKey:
        return sort_key(self.name)


class Student(models.Model):
    """A child at the school. `Enrolment` says which classes they are in."""

    class Tint(models.TextChoices):
        NONE = "", _("None")
        CREAM = "cream", _("Cream")
        BLUE = "blue", _("Blue")
        GREEN = "green", _("Green")
        PINK = "pink", _("Pink")

    # Their home class, which their card and class code lead to, and whose teachers look after
    # their name and secret. They are always enrolled in it, unless they are archived.
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="students")
    given_name = models.CharField(_("given name"), max_length=MAX_NAME_LENGTH)
    family_name = models.CharField(_("family name"), max_length=MAX_NAME_LENGTH, blank=True)
    # What classmates see: the given name and just enough more to tell two children apart.
    display_name = models.CharField(max_length=2 * MAX_NAME_LENGTH + 10)
    school_id = models.CharField(_("school id"), max_length=MAX_NAME_LENGTH, blank=True)
    archived = models.BooleanField(default=False)

    # Kept readable, because the teacher must be able to look it up and print it again.
    secret = models.CharField(max_length=64)
    # What the QR code on the child's card holds.
    card_key = models.CharField(max_length=32, default=new_key)
    # A session holds the number it signed in under, so raising it signs the child out everywhere.
    sign_in_number = models.PositiveIntegerField(default=0)
    # The same for children who are signed in together on one device, and otherwise empty.
    shared_device = models.CharField(max_length=32, blank=True, db_index=True)

    no_timers = models.BooleanField(_("no timers"), default=False)
    larger_text = models.BooleanField(_("larger text"), default=False)
    read_aloud = models.BooleanField(_("read aloud"), default=False)
    wider_spacing = models.BooleanField(_("wider spacing"), default=False)
    tint = models.CharField(_("tinted background"), max_length=10, choices=Tint, blank=True)
    # Keys of `languages.OTHERS`, or empty for English.
    language = models.CharField(_("language"), max_length=10, blank=True)
    parents_language = models.CharField(_("parents’ language"), max_length=10, blank=True)

    # Erased or merged. The row is blank, and stays only until its history has been dealt with.
    deleted = models.BooleanField(default=False)
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="duplicates"
    )

    objects: ClassVar[Undeleted[Self]] = Undeleted()
    with_deleted: ClassVar[models.Manager["Student"]] = models.Manager()

    # Not stored: `classroom.rolls` sets these to say which class is looking at the child, and
    # when they left it.
    seen_from: int | None = None
    left_at: datetime | None = None

    class Meta:
        ordering = ["display_name", "pk"]

    def __str__(self) -> str:
        return self.display_name

    def save(self, **options: Any) -> None:
        """A new student is enrolled in their home class."""
        is_new = self._state.adding
        with transaction.atomic(savepoint=False):
            super().save(**options)
            if is_new:
                Enrolment.beginning(self, self.school_class).save()

    @property
    def full_name(self) -> str:
        return f"{self.given_name} {self.family_name}".strip()

    @property
    def look(self) -> str:
        """The classes that give a page this child's aids for reading."""
        aids = {
            "larger-text": self.larger_text,
            "wider-spacing": self.wider_spacing,
            f"tint-{self.tint}": self.tint,
        }
        return " ".join(name for name, chosen in aids.items() if chosen)

    @property
    def numbered(self) -> bool:
        """Shown as "Jack L. (2)", which does not tell a teacher which Jack this is."""
        return self.display_name.endswith(")") and self.display_name != self.given_name

    @property
    def in_class(self) -> bool:
        """Whether they are still in the class that is looking at them."""
        return not (self.left_at or self.archived)

    @property
    def away_from_home(self) -> bool:
        """Whether the class that is looking at them is another than their home class."""
        return self.seen_from not in (None, self.school_class_id)

    @property
    def has_moved_on(self) -> bool:
        """Whether they have left the class that is looking at them, and have a home elsewhere."""
        return self.left_at is not None and self.away_from_home

    def alphabetically(self) -> SortKey:
        return sort_key(self.display_name)


class Enrolment(models.Model):
    """A student's time in one class. They can be in several at once, and can come back to one."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="enrolments")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="enrolments")
    # Empty for a child who joined before Cardinal kept these dates.
    began_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    # It was ended by archiving the child or the class, so restoring them opens it again.
    on_hold = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["student", "school_class"],
                condition=models.Q(ended_at=None),
                name="one_open_enrolment",
            )
        ]

    def __str__(self) -> str:
        return f"Enrolment {self.pk}"

    @classmethod
    def beginning(cls, student: Student, school_class: SchoolClass) -> "Enrolment":
        """One that begins now, unsaved."""
        now = timezone.now()
        return cls(
            student=student,
            school_class=school_class,
            began_at=now,
            ended_at=now if student.archived else None,
            on_hold=student.archived,
        )


class SetRequest(models.Model):
    """A set's wish for a child, until their teacher or an admin gives leave."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="requests")
    student = models.ForeignKey(Student, models.CASCADE, related_name="set_requests")
    # Kept until the set's teacher has seen the answer.
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["school_class", "student"], name="one_request_a_child")
        ]

    def __str__(self) -> str:
        return f"Request {self.pk}"


class Tries(models.Model):
    """Recent wrong guesses at one thing: see `classroom.signing_in.throttle`."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    wait_until = models.DateTimeField()
    forget_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.count} tries"


class KnownAddress(models.Model):
    """A network address that has used a class's code, and so is never kept from it."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="known_addresses")
    # A keyed hash, not the address itself.
    key = models.CharField(max_length=64)
    forget_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["school_class", "key"], name="one_row_an_address")
        ]

    def __str__(self) -> str:
        return f"Address {self.pk}"


class Provider(models.Model):
    """The OpenID Connect provider of the school's own accounts, if an admin has set one up."""

    issuer = models.CharField(_("issuer address"), max_length=300)
    client_id = models.CharField(_("client id"), max_length=300)
    client_secret = models.CharField(_("client secret"), max_length=500)
    # Google's issuer serves every school, so its `hd` claim must name this one.
    domain = models.CharField(_("domain or tenant id"), max_length=253, blank=True)
    for_children = models.BooleanField(_("children can use it too"), default=False)
    # From its discovery document, kept so that no page has to wait for a provider that is down.
    endpoints = models.JSONField(default=dict)
    # Why the latest sign-in failed, when that is for an admin to mend.
    problem = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return self.issuer


class LinkedAccount(models.Model):
    """An account at the provider that signs in as one teacher or one student."""

    # A hash of its issuer and subject, as some providers use an e-mail address for the subject.
    key = models.CharField(max_length=64, unique=True)
    teacher = models.OneToOneField(Teacher, models.CASCADE, null=True, related_name="+")
    student = models.OneToOneField(Student, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Linked account {self.pk}"


class Action(models.Model):
    """Something sensitive that a teacher did. It points to a child, and never holds their name."""

    class Kind(models.TextChoices):
        EXPORTED = "exported", _("Exported data")
        SAW_SECRETS = "saw_secrets", _("Was shown secrets or cards")
        ERASED = "erased", _("Erased a student")
        MERGED = "merged", _("Merged two records")
        DELETED_CLASS = "deleted_class", _("Deleted a class or set")
        MADE_ADMIN = "made_admin", _("Made an admin")
        UNMADE_ADMIN = "unmade_admin", _("Took away the role of admin")
        MADE_LEAD = "made_lead", _("Made a school lead")
        UNMADE_LEAD = "unmade_lead", _("Took away the role of school lead")
        ADDED_TEACHER = "added_teacher", _("Added a teacher to a class")
        TOOK_OFF_TEACHER = "took_off_teacher", _("Took a teacher off a class")
        REMOVED_TEACHER = "removed_teacher", _("Removed a teacher’s account")
        RESET_PASSWORD = "reset_password", _("Made a link to reset a password")
        CHANGED_SIGN_IN = "changed_sign_in", _("Changed the school’s sign-in")
        LINKED_ACCOUNT = "linked_account", _("Linked their school account")
        CHANGED_BACKUPS = "changed_backups", _("Changed the backup folder")

    at = models.DateTimeField(default=timezone.now, db_index=True)
    kind = models.CharField(max_length=20, choices=Kind)
    # Teachers are named in words, so that removing an account does not hide what it did.
    by = models.CharField(max_length=300)
    colleague = models.CharField(max_length=300, blank=True)
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    student = models.ForeignKey(Student, models.SET_NULL, null=True, related_name="+")
    # Stays true when the student has been erased.
    about_a_student = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Action {self.pk}"
