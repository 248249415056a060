from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from classroom.accounts import teachers
from classroom.models import Teacher


class Command(BaseCommand):
    help = "Print a one-time link with which a teacher chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="leave it out to list the usernames")

    def handle(self, *args: Any, username: str | None, **options: Any) -> None:
        everyone = {teacher.username: teacher for teacher in Teacher.objects.all()}
        if not everyone:
            raise CommandError(
                "There is no teacher yet. Start Cardinal and open the link it prints."
            )
        teacher = everyone.get(Teacher.normalize_username(username or ""))
        if teacher is None:
            problem = f"No teacher has the username {username}." if username else "Give a username."
            raise CommandError(f"{problem} The usernames are: {', '.join(sorted(everyone))}")

        address = settings.PUBLIC_URL or "http://127.0.0.1:8000"
        self.stdout.write(f"With Cardinal running, {teacher.name} can choose a new password here:")
        self.stdout.write(address.rstrip("/") + teachers.reset_path(teacher))
        if not settings.PUBLIC_URL:
            self.stdout.write(f"If Cardinal is not at {address}, put its address there instead.")
