from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from tqdm import tqdm

from accounts.models import User
from games.history import demo
from games.rules.settings import MIN_SEATS


class Command(BaseCommand):
    help = "Fill an empty database with made-up players and their finished games, some of them staked."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=24, help="how many accounts to make (default 24)")
        parser.add_argument("--games", type=int, default=200, help="how many games they play (default 200)")

    def handle(self, *args: Any, players: int, games: int, **options: Any) -> None:
        if games < 0 or not (MIN_SEATS if games else 0) <= players <= demo.MOST_PLAYERS:
            raise CommandError(f"--players must be {MIN_SEATS} to {demo.MOST_PLAYERS:,}, and --games at least 0")
        call_command("migrate", verbosity=0)
        if User.objects.exists():
            raise CommandError("this database already has users; point DURAK_DATA_DIR or DATABASE_URL at an empty one")
        rng = Random(0)
        people = list(tqdm(demo.enrol(players, rng), total=players, unit="player", disable=None))
        with tqdm(total=games, unit="game", disable=None) as progress:
            for finished in demo.play(people, games, rng):
                progress.update(finished)
        self.stdout.write(f"Made {players:,} players and {games:,} games.")
        if people:
            self.stdout.write(f'To log in as one, first run: manage.py changepassword "{people[0].username}"')
