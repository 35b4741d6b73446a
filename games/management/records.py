"""What the commands that read files of records share."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.rules.record import Playthrough, Record
from games.rules.record_file import read_records
from games.rules.settings import CannotDeal
from games.table.refusals import SENTENCES


class RecordsCommand(BaseCommand):
    """Prints one answer for each record of a file, and fails unless every record played through."""

    requires_system_checks = []

    def answer(self, record: Record, played: Playthrough, **options: Any) -> dict[str, Any]:
        """The object that --json prints. Raise CannotDeal if this record has none."""
        raise NotImplementedError

    def in_words(self, record: Record, played: Playthrough, answer: dict[str, Any]) -> str:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="one record, or one a line in a .jsonl file")
        parser.add_argument("--json", dest="as_json", action="store_true", help="print one JSON object a record")

    def handle(self, *args: Any, file: Path, as_json: bool, **options: Any) -> None:
        records = failures = 0
        for record in read_records(file):
            records += 1
            try:
                if isinstance(record, CannotDeal):
                    raise record
                played = record.play_through()
                answer = self.answer(record, played, **options)
            except CannotDeal as error:
                failures += 1
                self.stdout.write(json.dumps({"error": str(error)}) if as_json else f"Record {records}: {error}")
            else:
                failures += played.illegal is not None
                self.stdout.write(
                    json.dumps(answer) if as_json else f"Record {records}: {self.in_words(record, played, answer)}"
                )
        if failures:
            raise CommandError(f"{failures} of {records} records did not play through")


def illegal_move(record: Record, played: Playthrough) -> str:
    """Which move was refused and why, or nothing if none was."""
    if played.illegal is None or played.refusal is None:
        return ""
    return f"move {played.illegal}, {record.moves[played.illegal]!r:.40}, is illegal. {SENTENCES[played.refusal]}"
