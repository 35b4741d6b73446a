"""What the players were shown, held against the database."""

from collections import defaultdict
from contextlib import closing, suppress

from django.db import connection
from django.db.models import Q, Sum

from accounts.coins.ledger import STARTING_COINS
from accounts.coins.models import Pot, Wallet
from games.history.records import record_of
from games.members import audit
from games.rules.cards import NAMES, names
from games.rules.moves import Move
from games.rules.record import Record
from games.rules.settings import CannotDeal
from games.table.loading import load_setup
from games.table.models import Game, Step
from games.table.state import By, advance, dealt

TIMEOUT = Q(by__in=[By.CLOCK, By.TABLE], text__regex=r"^\d")


def verdict(tables):
    """Every figure but `games` and `moves` counts something that must never happen."""
    players = [player for table in tables for player in table]
    games = Game.objects.filter(players__user__in=[player.user_id for player in players]).distinct()
    states = {game.pk: _legal_states(game) for game in games}
    ended, steps = games.exclude(ended_at=None), Step.objects.filter(game__in=games)
    return {
        "games": len(states),
        "moves": steps.filter(by__in=[By.PLAYER, By.BOT]).count(),
        "lost_moves": len(_lost_moves(players, states)),
        "stuck_games": games.filter(ended_at=None).count(),
        "coin_drift": _coin_drift(players, games),
        "audit_faults": len(audit.run().faults),
        "disagreements": sum(not _agree(table, states) for table in tables),
        "bad_records": sum(not _replays(game) for game in ended),
        "forfeits": ended.filter(~Q(closed="") | Q(players__left=True), stake__gt=0).count(),
        "timeouts": steps.filter(TIMEOUT).count(),
        "reloads": sum(player.reloads for player in players),
    }


def timeouts_since(moment):
    with closing(connection):  # the next fault may be the database's
        return Step.objects.filter(TIMEOUT, at__gte=moment).count()


def _legal_states(game):
    """As far as its stored steps can be followed."""
    first, *steps = game.steps.order_by("number")
    states = [dealt(load_setup(game.pk), first.at)]
    with suppress(ValueError):
        for step in steps:
            states.append(advance(states[-1], step.text, By(step.by), step.at))
    return states


def _lost_moves(players, states):
    lost = {step for player in players for step in player.taken_back}
    for seen in (seen for player in players for seen in player.sightings):
        versions = states.get(seen.game, [])
        if seen.version >= len(versions) or not _shows(seen, versions[seen.version]):
            lost.add((seen.game, seen.version))
    return lost


def _shows(seen, state):
    hand = state.position.hands[state.setup.seat_of(seen.user_id)]
    bout = {NAMES[play.card] for play in state.position.bout.plays}
    mover = state.step.seat if isinstance(state.step, Move) else None
    return (seen.hand, seen.bout, seen.mover) == (set(names(hand)), bout, mover)


def _agree(table, states):
    """About each version that they saw, and about where the table stands in the end."""
    accounts = defaultdict(set)
    for seen in (seen for player in table for seen in player.sightings):
        accounts[seen.game, seen.version].add((seen.bout, seen.mover))
    last_game = max(player.game for player in table)
    last = (last_game, len(states.get(last_game, [])) - 1)
    return all(len(told) == 1 for told in accounts.values()) and all(player.progress == last for player in table)


def _replays(game):
    try:
        record = Record.from_dict(record_of(game))
    except CannotDeal:
        return False
    played = record.play_through()
    result = "draw" if game.durak is None else game.durak
    return record.proved and played.illegal is None and (bool(game.closed) or played.position.result == result)


def _coin_drift(players, games):
    """Coins that are not where the games' results put them."""
    wallets = Wallet.objects.filter(user__in=[player.user_id for player in players])
    balances = wallets.values_list("balance", Sum("user__plays__coins"), "pk")
    held = Pot.objects.filter(game_id__in=games.values("pk")).aggregate(coins=Sum("balance", default=0))["coins"]
    astray = sum(abs(balance - STARTING_COINS - won) for balance, won, _ in balances)
    return int(max(astray, abs(sum(balance - STARTING_COINS for balance, _, _ in balances) + held)))
