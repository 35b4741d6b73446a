"""The lessons in the order taught."""

from games.learn.basics import COVER, LIMITS, TAKE, THROW_IN, TRUMPS
from games.learn.finer_points import CHALLENGE, DRAW, DRAWING_ORDER, LAST_TRUMP, TRANSFER

COURSE = (COVER, TRUMPS, TAKE, THROW_IN, LIMITS, DRAWING_ORDER, LAST_TRUMP, DRAW, TRANSFER, CHALLENGE)
