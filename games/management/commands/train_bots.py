from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.evaluation import Network
from games.bots.training import train, untrained_network


class Command(BaseCommand):
    help = "Teach Master's evaluation by self-play. Copy the result over games/bots/weights.npz to use it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("output", type=Path)
        parser.add_argument("--start", type=Path, help="weights to go on from (default: random ones)")
        parser.add_argument("--games", type=int, default=20_000)
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument(
            "--rates", type=float, nargs=2, default=(0.001, 0.0005), help="first and last learning rate"
        )

    def handle(self, *args: Any, output: Path, start: Path | None, games: int, seed: int, **options: Any) -> None:
        if games < 1 or seed < 0:
            raise CommandError("--games must be at least 1, and --seed at least 0")
        try:
            network = Network.load(start) if start else untrained_network(seed)
            output.touch()  # fail now rather than after the training
        except (OSError, ValueError) as error:
            raise CommandError(error) from error
        for _ in tqdm(train(network, games=games, seed=seed, rates=options["rates"]), total=games, unit="game"):
            pass
        network.save(output)
