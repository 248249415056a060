"""Teachers' password hashing."""

from threading import BoundedSemaphore

from django.contrib.auth.hashers import Argon2PasswordHasher

# Each hash takes 100 MB and a core, so a burst of sign-ins must queue.
_in_flight = BoundedSemaphore(1)


class BoundedArgon2Hasher(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        with _in_flight:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _in_flight:
            return super().verify(password, encoded)
