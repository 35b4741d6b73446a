"""The log's format. Our own messages name no secret, but a library's error may quote a row, a move or an address."""

import logging
import re

import redis
from celery.beat import SchedulingError
from django.core.exceptions import SuspiciousOperation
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
_OUTAGES = (OperationalError, InterfaceError, redis.ConnectionError, redis.TimeoutError, SchedulingError)


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and isinstance(error := record.exc_info[1], (*_OUTAGES, SuspiciousOperation)):
            # Outages and bad requests repeat, and their tracebacks say no more than their first lines.
            what, why = record.getMessage().partition("\n")[0], str(error).partition("\n")[0]
            brief = {
                "msg": what if why[:40] in what else f"{what}: {why}",
                "args": (),
                "exc_info": None,
                "exc_text": None,
            }
            record = logging.makeLogRecord(vars(record) | brief)
        return _SECRETS.sub("[hidden]", super().format(record))
