"""Using the classroom's pages with Django's test client."""

import html
import re

from django.test import Client
from django.urls import reverse


def url(name, *rows):
    return reverse(f"classroom:{name}", args=[getattr(row, "pk", row) for row in rows])


def words(response):
    """What a person would read on the page."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def without_tokens(source):
    """A page's HTML less its form tokens, whose random letters now and then spell a short name."""
    return re.sub(r'"[A-Za-z0-9]{64}"', '""', source)


def give_secret(student, secret=None, client=None):
    """Type the class code and a secret. Returns the last response, whose `.client` goes on."""
    client = client or Client()
    client.post(url("join"), {"code": student.school_class.code})
    return client.post(url("join_secret", student), {"secret": secret or student.secret})


def who_is_playing(client):
    """The student whose home page this browser gets, or None."""
    response = client.get(reverse("games:home"))
    return response.wsgi_request.student if response.status_code == 200 else None


def is_teacher(client):
    return client.get(url("classes")).status_code == 200
