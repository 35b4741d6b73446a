from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.ops.backups import CannotCopy
from games.ops.moving import move_in


class Command(BaseCommand):
    help = "Copy a one-process site's data into the prepared, empty PostgreSQL database at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="its data folder, or a backup of it")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if settings.EMBEDDED:
            raise CommandError("Set DATABASE_URL and REDIS_URL to say where the data should go.")
        try:
            rows = move_in(folder)
        except CannotCopy as error:
            raise CommandError(error) from None
        self.stdout.write(
            f"Copied {rows:,} rows. Set DURAK_SECRET_KEY to the old site's key, or everyone is logged out."
        )
