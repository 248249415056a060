"""Reading a report's HTML as a teacher would."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

from django.utils.html import strip_tags


def words(response):
    return " ".join(unescape(strip_tags(response.text)).split())


def links(response, text=""):
    """The addresses of the links whose tag or words hold this text."""
    found = re.finditer(r'<a [^>]*?href="([^"]*)".*?</a>', response.text, re.DOTALL)
    return [unescape(link[1]) for link in found if text in unescape(link[0])]


def query_of(address):
    return parse_qs(urlsplit(address).query)


def outcomes(response):
    return re.findall(r'data-outcome="(\w+)"', response.text)
