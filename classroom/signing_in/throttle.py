"""Slows guessing. The counts are rows, so they hold across processes and restarts."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from classroom.models import Tries

FIRST_WAIT = timedelta(seconds=30)


class MustWait(Exception):
    def __init__(self, wait: timedelta) -> None:
        self.minutes = ceil(wait / timedelta(minutes=1))


@dataclass(frozen=True)
class Throttle:
    """After `free_tries` wrong guesses at a subject, each wait is twice the last."""

    name: str
    free_tries: int
    longest_wait: timedelta
    memory: timedelta

    def key(self, subject: object) -> str:
        # Hashed, because a subject can be an address, or a password typed in the wrong box.
        return salted_hmac(self.name, str(subject), algorithm="sha256").hexdigest()

    def spend_try(self, subject: object) -> None:
        """Count a guess before it is checked, so that guesses sent together gain nothing."""
        now = timezone.now()
        with transaction.atomic():
            tries, _ = Tries.objects.select_for_update().get_or_create(
                key=self.key(subject), defaults={"wait_until": now, "forget_at": now}
            )
            if tries.count >= self.free_tries and tries.wait_until > now:
                raise MustWait(tries.wait_until - now)
            tries.count = 1 if tries.forget_at < now else tries.count + 1
            tries.wait_until = now + self._wait_after(tries.count)
            tries.forget_at = now + self.memory
            tries.save()

    def _wait_after(self, count: int) -> timedelta:
        if count < self.free_tries:
            return timedelta(0)
        # The cap on doublings only keeps the product within what a timedelta can hold.
        return min(FIRST_WAIT * (1 << min(count - self.free_tries, 20)), self.longest_wait)

    def check(self, subject: object) -> None:
        """Raise if guesses must wait, without counting one."""
        tries = self._blocked().filter(key=self.key(subject)).first()
        if tries:
            raise MustWait(tries.wait_until - timezone.now())

    def forgive(self, subject: object) -> None:
        Tries.objects.filter(key=self.key(subject)).delete()

    def waiting(self, subjects: Iterable[object]) -> set[object]:
        """Those of the subjects that may not be guessed at just now."""
        by_key = {self.key(subject): subject for subject in subjects}
        return {by_key[tries.key] for tries in self._blocked().filter(key__in=by_key)}

    def _blocked(self) -> QuerySet[Tries]:
        return Tries.objects.filter(count__gte=self.free_tries, wait_until__gt=timezone.now())


SECRETS = Throttle("secret", 5, longest_wait=timedelta(days=1), memory=timedelta(days=7))
PASSWORDS = Throttle("password", 5, longest_wait=timedelta(minutes=15), memory=timedelta(days=1))
CLASS_CODES = Throttle("code", 30, longest_wait=timedelta(minutes=2), memory=timedelta(hours=1))
