from argparse import ArgumentParser
from itertools import islice
from math import ceil
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.arena import PLAYERS, Score, Share, is_solved, match
from games.rules.deal import check_seats
from games.rules.settings import CHOICES, CannotDeal, Rules


class Command(BaseCommand):
    help = "Play one bot against a table of another, each deal from every seat, and report how often it is the durak."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        names = [str(name) for name in PLAYERS]
        parser.add_argument("first", type=str.lower, choices=names, help="the player to measure")
        parser.add_argument("others", type=str.lower, choices=names, help="who fills the other seats")
        parser.add_argument("--games", type=int, default=1000, help="rounded up to whole deals (default: 1000)")
        parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same games (default: 0)")
        parser.add_argument("--seats", type=int, default=2)
        parser.add_argument("--deck", type=int, choices=CHOICES["deck"], default=Rules().deck)
        parser.add_argument("--transfer", action="store_true")
        parser.add_argument("--tricky", action="store_true")
        parser.add_argument("--endings", action="store_true", help="also count the endings that Master solves")

    def handle(self, *args: Any, first: str, others: str, games: int, seed: int, seats: int, **options: Any) -> None:
        rules = Rules(deck=options["deck"], transfer=options["transfer"], tricky=options["tricky"])
        try:
            check_seats(rules, seats)
        except CannotDeal as error:
            raise CommandError(error) from error
        if games < 1:
            raise CommandError("--games must be at least 1")
        games = ceil(games / seats) * seats
        score, quiet = Score(), options["verbosity"] == 0
        played = islice(match(PLAYERS[first], PLAYERS[others], rules, seats, seed), games)
        for seat, game in tqdm(played, total=games, unit="game", leave=False, disable=quiet):
            score.add(seat, game)

        say = self.stdout.write
        say(f"{first} against {others}: {games} games at {seats} seats, seed {seed}")
        say(f"{first} is the durak: {Share(score.losses, games)}; a fair share is {1 / seats:.1%}")
        say(f"{others} is the durak: {Share(games - score.losses - score.draws, games)}")
        say(f"draws: {Share(score.draws, games)}")
        if score.seconds:
            median, p99, most = (f"{1000 * score.percentile(share):.1f} ms" for share in (0.5, 0.99, 1))
            say(f"CPU for each of {first}'s {len(score.seconds)} choices: median {median}, p99 {p99}, most {most}")
        if options["endings"] and score.endings:
            solved = sum(map(is_solved, tqdm(score.endings, unit="ending", leave=False, disable=quiet)))
            say(f"two-player endings solved from their first choice: {Share(solved, len(score.endings))}")
