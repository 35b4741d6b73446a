"""Files of records: one in a file, or one a line in a `.jsonl` file."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from games.rules.record import Record
from games.rules.settings import CannotDeal

MAX_RECORD_CHARACTERS = 1_000_000


def read_records(path: Path) -> Iterator[Record | CannotDeal]:
    """Each record in turn, or in its place the reason why it cannot be read."""
    one_a_line = path.suffix.lower() == ".jsonl"
    found = False
    try:
        # A stray byte becomes U+FFFD, so it spoils the record that holds it and no other.
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            for text in iter(partial(file.readline if one_a_line else file.read, MAX_RECORD_CHARACTERS + 1), ""):
                if len(text) > MAX_RECORD_CHARACTERS:
                    yield CannotDeal(f"a record may be at most {MAX_RECORD_CHARACTERS:,} characters; stopped here")
                    return
                if text.strip():
                    found = True
                    yield parse_record(text)
    except OSError as error:
        yield CannotDeal(f"cannot read {path}: {error.strerror}")
    else:
        if not found:
            yield CannotDeal(f"{path} holds no record")


def parse_record(text: str) -> Record | CannotDeal:
    try:
        return Record.from_dict(json.loads(text))
    except CannotDeal as error:
        return error
    except RecursionError:
        return CannotDeal("the JSON is nested too deeply")
    except ValueError as error:
        return CannotDeal(f"not JSON in UTF-8 (several records need a .jsonl file): {error}")
