from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.ops.backups import CannotCopy, back_up


class Command(BaseCommand):
    help = "Copy the one-process site's database and secret key to a new folder. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="must not exist yet")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if not settings.EMBEDDED:
            raise CommandError("DATABASE_URL is set: back PostgreSQL up with pg_dump, as docs/operating.md shows.")
        try:
            back_up(settings.DATA_DIR, folder)
        except CannotCopy as error:
            raise CommandError(error) from None
        self.stdout.write(f"Backed up to {folder}. To restore, serve with DURAK_DATA_DIR set to a copy of it.")
