from django import template

from games.guide import offers

register = template.Library()

register.filter(offers.is_free_to_learn)
register.simple_tag(offers.games_new_to)
