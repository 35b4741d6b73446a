"""The log's format. Our own messages name no secret, but a library's error may quote a row, a move or an address."""

import logging
import re

import kombu.exceptions
import redis
from django.db import InterfaceError, OperationalError

_SECRETS = re.compile(
    "|".join(
        [
            r"\b(?:10|[2-9JQKA])[CDHS]\b",  # a card
            r"(?<=card=)\d+|(?<=target=)\d+|(?<=hand=)\d+|(?<=hands=)\(.*?\)|(?<=stock=)\(.*?\)",  # cards in a repr
            r"\b[0-9a-f]{64,}\b",  # a seed
            r"(?<=://)[^\s/@]*:\S*(?=@)",  # the password in an address
            r"\bpbkdf2_\w+\$\S+",
            r"(?<=/reset/key/)[^\s/]+|(?<=/confirm-email/)[^\s/]+|(?<=/room/)[\w-]+",  # links that let someone in
            r"(?<=DETAIL: ).*|(?<=CONTEXT: ).*|(?<=LINE \d: ).*",  # where PostgreSQL quotes rows and statements
        ]
    )
)
_OUTAGES = (OperationalError, InterfaceError, redis.ConnectionError, redis.TimeoutError)


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if outage := _outage_behind(error):
            # An outage repeats every second, and its traceback says nothing more than its first line.
            what, why = record.getMessage().partition("\n")[0], str(outage).partition("\n")[0]
            record = logging.makeLogRecord(vars(record) | {"msg": f"{what:.120} ({why})", "args": (), "exc_info": None})
        return _SECRETS.sub("[hidden]", super().format(record))


def _outage_behind(error: BaseException | None) -> BaseException | None:
    while error and not isinstance(error, (*_OUTAGES, kombu.exceptions.OperationalError)):
        error = error.__cause__ or error.__context__
    return error
