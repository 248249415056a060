"""The people of a school. Of a child we keep a name, a class and an optional school id."""

import secrets
import unicodedata

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.translation import gettext_lazy as _

from classroom.limits import MAX_NAME_LENGTH


def new_key() -> str:
    return secrets.token_urlsafe(16)


class School(models.Model):
    """The school's own settings: one row."""

    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    # Games older than this are deleted. Empty keeps them.
    retention_months = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return "School"

    @classmethod
    def load(cls) -> "School":
        return cls.objects.first() or cls(pk=1)

    @classmethod
    def lock(cls) -> "School":
        """The row, held until the transaction ends, so that changes to the staff take turns."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]


class Teacher(AbstractBaseUser):
    username = models.CharField(_("username"), max_length=150, unique=True)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    is_admin = models.BooleanField(default=False)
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


class Invitation(models.Model):
    """A link that makes one teacher's account."""

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=32, unique=True, default=new_key)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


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

    @property
    def spaced_code(self) -> str:
        """The code in two halves, which a child can copy without losing their place."""
        return f"{self.code[:3]} {self.code[3:]}"


class Student(models.Model):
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

    @property
    def numbered(self) -> bool:
        """Shown as "Jack L. (2)", which does not tell a teacher which Jack this is."""
        return self.display_name.endswith(")") and self.display_name != self.given_name

    def alphabetically(self) -> str:
        """A sort key that puts Émile among the Es, which SQLite's own order does not."""
        letters = unicodedata.normalize("NFKD", self.display_name.casefold())
        return "".join(letter for letter in letters if not unicodedata.combining(letter))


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
