"""Bring the Russian catalogue up to date and compile it, with Babel alone: `make messages`."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
PO_FILE = ROOT / "durak_site/locale/ru/LC_MESSAGES/django.po"
KEYWORDS = (
    DEFAULT_KEYWORDS
    | {f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")}
    | {"gettext_noop": None}
)


def sources():
    for package in ("accounts", "durak_site", "games"):
        yield from (path.read_text() for path in sorted((ROOT / package).rglob("*.py")))
    for path in sorted((ROOT / "templates").rglob("*.*")):
        # templatize blanks out all but the gettext calls; without indentation they tokenise as Python.
        yield "\n".join(line.strip() for line in templatize(path.read_text()).splitlines())


def marked_strings():
    catalog = Catalog(locale="ru")
    for source in sources():
        for _, message, _, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
            catalog.add(message, context=context)
    return catalog


def russian():
    with PO_FILE.open("rb") as file:
        return read_po(file, locale="ru")


def compiled(catalog):
    buffer = io.BytesIO()
    write_mo(buffer, catalog)
    return buffer.getvalue()


if __name__ == "__main__":
    settings.configure()
    catalog = russian()
    catalog.update(marked_strings(), no_fuzzy_matching=True, update_creation_date=False)
    with PO_FILE.open("wb") as file:
        write_po(file, catalog, width=120, no_location=True, sort_output=True, ignore_obsolete=True)
    PO_FILE.with_suffix(".mo").write_bytes(compiled(russian()))
