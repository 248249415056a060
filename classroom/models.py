"""The people of a school. Of a child we keep a name, a class and an optional school id."""

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.translation import gettext_lazy as _

MAX_NAME_LENGTH = 100


class School(models.Model):
    """The school's own settings: one row."""

    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    retention_months = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return "School"

    @classmethod
    def load(cls) -> "School":
        return cls.objects.first() or cls(pk=1)


class Teacher(AbstractBaseUser):
    username = models.CharField(_("username"), max_length=150, unique=True)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    is_admin = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)

    USERNAME_FIELD = "username"
    objects = BaseUserManager["Teacher"]()

    def __str__(self) -> str:
        return self.name


class SchoolClass(models.Model):
    class SecretKind(models.TextChoices):
        PICTURES = "pictures", _("Pictures")
        WORDS = "words", _("Words")

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    code = models.CharField(max_length=12, unique=True)
    teachers = models.ManyToManyField(Teacher, related_name="classes")
    secret_kind = models.CharField(max_length=10, choices=SecretKind, default=SecretKind.PICTURES)
    archived = models.BooleanField(default=False)
    simulated = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Student(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="students")
    given_name = models.CharField(_("given name"), max_length=MAX_NAME_LENGTH)
    family_name = models.CharField(_("family name"), max_length=MAX_NAME_LENGTH, blank=True)
    # What classmates see: the given name and just enough more to tell two children apart.
    display_name = models.CharField(max_length=2 * MAX_NAME_LENGTH + 10)
    school_id = models.CharField(_("school id"), max_length=MAX_NAME_LENGTH, blank=True)
    archived = models.BooleanField(default=False)

    secret = models.CharField(max_length=64)
    # A session holds the number it signed in under, so raising it signs the child out everywhere.
    sign_in_number = models.PositiveIntegerField(default=0)

    no_timers = models.BooleanField(_("no timers"), default=False)
    larger_text = models.BooleanField(_("larger text"), default=False)
    read_aloud = models.BooleanField(_("read aloud"), default=False)

    class Meta:
        ordering = ["display_name", "pk"]

    def __str__(self) -> str:
        return self.display_name

    @property
    def full_name(self) -> str:
        return f"{self.given_name} {self.family_name}".strip()
