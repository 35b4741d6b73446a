import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from durak_site import embedded


class Command(BaseCommand):
    help = "Run the whole site in one process, on SQLite, with its data in DURAK_DATA_DIR."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets friends on your network play")
        parser.add_argument("--port", type=int, default=os.environ.get("PORT") or "8000", help="default: $PORT or 8000")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not settings.EMBEDDED:
            raise CommandError(
                "serve is the one-process site on SQLite, but DATABASE_URL is set. "
                "Unset it, or start Daphne, the workers and beat as docs/deploying.md describes."
            )
        try:
            listener = embedded.listen(host.strip(), port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try another --host or --port.") from None
        local, *network = embedded.addresses(listener)
        call_command("prepare", verbosity=0)

        def ready() -> None:
            self.stdout.write(f"Durak is at {local}/")
            for address in network:
                self.stdout.write(f"Friends on your network can open {address}/")
            self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.")
            self.stdout.flush()

        embedded.run(listener, ready)
