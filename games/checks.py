"""A game that is only half there stops Cardinal at start-up, and not in a lesson."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any, is_typeddict

from django.core import checks
from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from games import catalogue
from games.entry import Entry
from games.models import Claim
from games.rules.verdicts import Mistake


@checks.register("games")
def check_catalogue(**options: Any) -> list[checks.Error]:
    entries = catalogue.entries().values()
    return [checks.Error(fault, id="games.E001") for entry in entries for fault in _faults(entry)]


def _faults(entry: Entry) -> Iterator[str]:
    numbers = [rules.version for rules in entry.versions]
    if numbers != list(range(1, len(numbers) + 1)):
        yield f"{entry.name} must keep every version of its rules, in order, and has {numbers}."

    house_rules = {field.name for field in fields(entry.rules.house_rules_type)}
    for name in entry.house_rules_form.base_fields.keys() - house_rules:
        yield f"The form of {entry.name} asks for {name!r}, which is not one of its house rules."

    kinds = {kind for rules in entry.versions for kind in rules.claim_kinds}
    for kind in kinds:
        if catalogue.claim_kinds()[kind.name] is not kind:
            yield f"Two kinds of claim are called {kind.name!r}."
        if len(kind.name) > (Claim._meta.get_field("kind").max_length or 0):
            yield f"{kind.name!r} is too long a name for a kind of claim."
        if not (callable(kind.means) and is_typeddict(kind.detail)):
            yield f"The claim {kind.name!r} has no meaning, or no typed detail."

    yield from _faults_in_mistakes(entry)

    pages = ["screen", "board", "styles", "fan", "illegal"]
    pages += ["card"] * entry.has_deck + ["how_to_play"] * entry.has_rules_page
    pages += ["cues"] * bool(entry.guide) + ["results"] * entry.has_results_page
    for name in [*(f"{entry.templates}{page}.html" for page in pages), *(k.phrase for k in kinds)]:
        try:
            get_template(name)
        except TemplateDoesNotExist:
            yield f"{entry.name} needs the template {name}."


def _faults_in_mistakes(entry: Entry) -> Iterator[str]:
    taken = [*Mistake, *(mistake.name for mistake in catalogue.own_mistakes())]
    for name in {mistake.name for rules in entry.versions for mistake in rules.own_mistakes}:
        if taken.count(name) > 1:
            yield f"Two mistakes are called {name!r}."
        if len(name) > (Claim._meta.get_field("mistake").max_length or 0):
            yield f"{name!r} is too long a name for a mistake."
        if name not in entry.mistake_words:
            yield f"{entry.name} needs words for the mistake {name!r}."
