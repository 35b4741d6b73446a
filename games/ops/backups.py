"""A copy of the one-process site's data, taken while it runs."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

DATABASE, SECRET_KEY = "durak.sqlite3", "secret-key"


class CannotCopy(Exception):
    """Its text is a sentence for the operator."""


def database_in(data_dir: Path) -> Path:
    if not (data_dir / DATABASE).is_file():
        raise CannotCopy(f"There is no {DATABASE} in {data_dir}.")
    return data_dir / DATABASE


def back_up(data_dir: Path, folder: Path) -> None:
    """The new folder is a whole data folder, so restoring is serving from it."""
    database = database_in(data_dir)
    try:
        folder.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise CannotCopy(f"Cannot make the new folder {folder}: {error.strerror}.") from None
    draft = folder / f"{DATABASE}.unfinished"
    try:
        with closing(sqlite3.connect(database)) as source:
            source.execute("VACUUM INTO ?", [str(draft)])  # one consistent snapshot, and writers do not wait for it
        if (data_dir / SECRET_KEY).exists():
            shutil.copy(data_dir / SECRET_KEY, folder)
        draft.rename(folder / DATABASE)
    except (sqlite3.Error, OSError) as error:
        shutil.rmtree(folder)
        raise CannotCopy(f"No backup was made: {error}.") from None
