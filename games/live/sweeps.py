import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)


@contextmanager
def sparing_the_rest(kind: str, number: int) -> Iterator[None]:
    """One broken game or room must not stop a sweep from reaching the others. A missing database does."""
    try:
        yield
    except (InterfaceError, OperationalError):
        raise
    except Exception:
        logger.exception("The sweep skipped %s %s", kind, number)
