from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils import translation

from games.bots import advise
from games.management.records import RecordsCommand, illegal_move
from games.mentor import explain
from games.mentor.sentences import no_move
from games.rules.record import Playthrough, Record
from games.rules.settings import CannotDeal
from games.rules.view import seat_view


class Command(RecordsCommand):
    help = "Ask the Mentor for one seat's move in the last position of each game record."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seat", type=int, required=True, help="counted from 0")
        parser.add_argument("--language", type=str.lower, choices=dict(settings.LANGUAGES), default="en")

    def answer(self, record: Record, played: Playthrough, **options: Any) -> dict[str, Any]:
        seat, seats = options["seat"], len(record.deal.hands)
        if not 0 <= seat < seats:
            raise CannotDeal(f"there is no seat {seat}; this game has seats 0 to {seats - 1}")
        advice = advise(seat_view(played.position, seat))
        with translation.override(options["language"]):
            hint = {"move": str(advice.move), "why": explain(advice)} if advice else {"move": None, "why": no_move()}
        return hint if played.illegal is None else hint | {"illegal": played.illegal}

    def in_words(self, record: Record, played: Playthrough, answer: dict[str, Any]) -> str:
        hint = f"{answer['move']}. {answer['why']}" if answer["move"] else str(answer["why"])
        return f"{refused} Before it: {hint}" if (refused := illegal_move(record, played)) else hint
