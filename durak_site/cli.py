"""`manage.py`, and the `durak` command of an installed copy."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durak_site.settings")
    execute_from_command_line()
