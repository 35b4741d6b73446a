"""Advice as one or two sentences."""

from games.bots import Advice


def explain(advice: Advice) -> str:
    return advice.move.action
