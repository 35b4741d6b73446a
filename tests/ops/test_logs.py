import logging
import sys

import pytest
from django.contrib.auth.hashers import make_password
from django.db import OperationalError, transaction

from games.rules.moves import parse_move
from games.table.models import Game
from tests.rig.tables import person, start_game


def logged(error):
    """As the site's own handler would write it."""
    try:
        raise error
    except Exception:
        record = logging.makeLogRecord({"msg": "It failed", "exc_info": sys.exc_info()})
    return next(handler for handler in logging.getLogger().handlers if handler.name == "console").format(record)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("cannot play 0 cover 10H 7H", "10H"),
        ("{'hands': [['AS', 'QD']]}", "QD"),
        (f"bad seed {'5e' * 32}", "5e5e"),
        ("cannot reach redis://:hunter2@redis:6379/0", "hunter2"),
        ("cannot reach postgres://durak:hun@ter2@postgres/durak", "ter2"),
        ("Internal Server Error: /accounts/password/reset/key/1-abc-def/", "abc-def"),
        ("Internal Server Error: /room/Zx_9-invitation/", "invitation"),
    ],
)
def test_an_error_that_quotes_a_secret_is_logged_without_it(text, secret):
    line = logged(ValueError(text))
    assert "Traceback" in line
    assert secret not in line


def test_a_password_hash_and_a_move_are_hidden_too():
    hashed = make_password("hunter2", hasher="pbkdf2_sha256")
    assert hashed[-20:] not in logged(ValueError(hashed))
    assert "card=[hidden], target=[hidden]" in logged(KeyError(parse_move("0 cover 9H 7H")))


def test_a_database_error_does_not_log_the_row_that_it_refused(db):
    game = start_game([person(), person()])
    with pytest.raises(Exception, match=r"(?i)not.null") as refusal, transaction.atomic():
        Game.objects.filter(pk=game.pk).update(stake=None)
    assert game.seed[:16] not in logged(refusal.value)


def test_an_outage_takes_one_line():
    assert logged(OperationalError("connection refused\n\tIs it running?")).endswith("It failed: connection refused")
