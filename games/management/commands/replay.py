from typing import Any

from games.management.records import RecordsCommand, illegal_move
from games.rules.record import Playthrough, Record, summary


class Command(RecordsCommand):
    help = "Play game records through the rules, checking the shuffle's proof where there is one."

    def answer(self, record: Record, played: Playthrough, **options: Any) -> dict[str, Any]:
        return summary(played) | ({"shuffle": "verified"} if record.proved else {})

    def in_words(self, record: Record, played: Playthrough, answer: dict[str, Any]) -> str:
        result = played.position.result
        ending = "unfinished" if result is None else "a draw" if result == "draw" else f"seat {result} is the durak"
        proof = " The deal matches its seed." if record.proved else ""
        return (illegal_move(record, played) or f"{len(record.moves)} moves, all legal; {ending}.") + proof
