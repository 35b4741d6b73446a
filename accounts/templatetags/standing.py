from django import template

from accounts import sanctions

register = template.Library()
register.filter("explain", sanctions.explain)
