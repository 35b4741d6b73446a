from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.members import audit


class Command(BaseCommand):
    help = "Check that the coins add up. Names what is wrong and exits 1 if they do not."

    def handle(self, **options: Any) -> None:
        if faults := audit.run().faults:
            raise CommandError("\n".join(["The coins do not add up.", *faults]))
        self.stdout.write("The books sum to zero, each balance equals its entries, and the pots equal the live stakes.")
