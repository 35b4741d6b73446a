from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from accounts.denial import Denied
from accounts.models import User
from games.moderation import staff


class Command(BaseCommand):
    help = "Make a registered player a moderator, or take that away."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        rights = parser.add_mutually_exclusive_group()
        rights.add_argument("--coins", action="store_true", help="also give the right to adjust coins")
        rights.add_argument("--revoke", action="store_true", help="take the rights away")

    def handle(self, *args: Any, name: str, coins: bool, revoke: bool, **options: Any) -> None:
        try:
            user = User.objects.named(name).first()
        except DatabaseError as error:
            raise CommandError(
                f"Cannot read the site's database ({error}). Run this with the site's own settings."
            ) from None
        if user is None:
            raise CommandError(f"Nobody is called {name!r}. They must sign up on the site first.")
        try:
            if revoke:
                staff.dismiss(user)
                self.stdout.write(f"{user} is no longer a moderator.")
            else:
                staff.appoint(user, coins=coins)
                self.stdout.write(f"{user} can moderate at /admin/, and {'may' if coins else 'may not'} adjust coins.")
        except Denied as refusal:
            raise CommandError(str(refusal)) from None
