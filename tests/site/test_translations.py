"""Every marked string has its Russian, and no template has words outside a mark."""

import re

import pytest
from django.utils.html import strip_tags

from tests.rig import catalogue

PLACEHOLDER = re.compile(r"%\(\w+\)[a-z]|\{\w*\}|</?\w+")
NOT_PROSE = re.compile(
    r"\{% blocktranslate.*?endblocktranslate %\}|\{% comment.*?endcomment %\}|\{% block (width|body_class) %\}[\w -]*"
    r"|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}"
    r"|<(?P<tag>code|kbd)\b.*?</(?P=tag)>|&\w+;|UTC",
    re.DOTALL,
)
SPOKEN_ATTRIBUTE = re.compile(r'\b(?:aria-label|title|placeholder|alt|hx-confirm)="([^"]*)"')


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_every_marked_string_has_a_translation_with_its_placeholders():
    russian, marked = catalogue.russian(), [message for message in catalogue.marked_strings() if message.id]
    assert len(marked) > 500
    faults = []
    for message in marked:
        found = russian.get(message.id, message.context)
        translations = forms(found.string) if found and not found.fuzzy else []
        wanted = set(PLACEHOLDER.findall(forms(message.id)[-1]))
        complete = len(translations) == (3 if message.pluralizable else 1) and all(translations)
        if not complete or any(set(PLACEHOLDER.findall(each)) != wanted for each in translations):
            faults.append(message.id)
    assert faults == [], "translate these, then run `make messages`"


def test_the_compiled_catalogue_is_current():
    assert catalogue.PO_FILE.with_suffix(".mo").read_bytes() == catalogue.compiled(catalogue.russian())


@pytest.mark.parametrize("folder", sorted(path.name for path in (catalogue.ROOT / "templates").iterdir()))
def test_no_template_has_unmarked_words(folder):
    top = catalogue.ROOT / "templates" / folder
    for path in top.rglob("*.*") if top.is_dir() else [top]:
        markup = NOT_PROSE.sub("", path.read_text())
        shown = " ".join([strip_tags(markup), *SPOKEN_ATTRIBUTE.findall(markup)])
        assert re.findall(r"[A-Za-z]{2,}", shown) == [], path
