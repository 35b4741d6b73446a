"""Made-up players and their games, through the functions that real ones use."""

import time
from collections.abc import Iterator
from itertools import product
from random import Random

from django.db import transaction

from accounts.denial import Denied
from accounts.models import User
from accounts.registration import register
from games.bots.yardsticks import at_random, greedy
from games.lobby import seating, starting
from games.rules.settings import CLASSIC, MODERN, Rules
from games.rules.view import seat_view
from games.table.commit import commit
from games.table.loading import load
from games.table.state import By, TableState, advance
from games.table.store import line_of, store
from games.table.turns import first_awaited

MOODS = ["Quiet", "Sly", "Bold", "Lucky", "Sleepy", "Red", "Grey", "Wily", "Merry", "Swift", "Old", "Brave"]
BEASTS = ["Fox", "Heron", "Bear", "Pike", "Lynx", "Raven", "Hare", "Wolf", "Otter", "Magpie", "Elk", "Badger"]
RULES = (MODERN, MODERN, Rules(transfer=True), Rules(transfer=True), CLASSIC, Rules(deck=24), Rules(tricky=True))
SIZES = (2, 2, 2, 3, 3, 4, 4, 5, 6)
STAKES = (10, 0, 25, 0)
TABLES_AT_ONCE = 100
MOST_PLAYERS = 1_000_000  # with more, their names would be too long


def enrol(count: int, rng: Random) -> Iterator[User]:
    """Nobody can log in as them until `changepassword` gives them a password."""
    names = [f"{mood} {beast}" for mood, beast in product(MOODS, BEASTS)]
    rng.shuffle(names)
    for index in range(count):
        lap, name = index // len(names), names[index % len(names)]
        yield register(f"{name} {lap + 1}" if lap else name, None)


def play(people: list[User], games: int, rng: Random) -> Iterator[int]:
    """Plays that many games to their end, many at once, and yields how many each round finished."""
    care = {person.pk: rng.uniform(0.6, 1) for person in people}  # some play better, so that ratings spread
    dealt = 0
    while dealt < games:
        free = rng.sample(people, min(len(people), TABLES_AT_ONCE * max(SIZES)))
        companies: list[list[User]] = []
        while len(free) > 1 and len(companies) < min(TABLES_AT_ONCE, games - dealt):
            companies.append([free.pop() for _ in range(min(rng.choice(SIZES), len(free)))])
        # A round is one transaction, so an interrupted run leaves no game half played.
        with transaction.atomic():
            tables = [_deal(company, dealt + number, rng) for number, company in enumerate(companies)]
            _play_out(tables, care, rng)
            for person in (person for company in companies for person in company):
                if room := seating.room_of(person):
                    seating.stand_up(room, person)
        dealt += len(companies)
        yield len(companies)


def _deal(company: list[User], number: int, rng: Random) -> TableState:
    rules = rng.choice([rules for rules in RULES if rules.max_seats >= len(company)])
    stake, private = STAKES[number % len(STAKES)], number % 9 == 8
    try:
        with transaction.atomic():
            return _sit_and_start(company, rules, stake, private)
    except Denied:  # someone is short of coins, or has won all that they may from another today
        return _sit_and_start(company, rules, 0, private)


def _sit_and_start(company: list[User], rules: Rules, stake: int, private: bool) -> TableState:
    host, *others = company
    room = seating.open_room(host, rules=rules, size=len(company), stake=stake, private=private)
    for other in others:
        seating.sit(room, other)
        if stake:
            starting.agree(room, other)
    return load(starting.start(room, host).pk)


def _play_out(tables: list[TableState], care: dict[int, float], rng: Random) -> None:
    while tables:
        tables = [_after_a_move(table, care, rng) for table in tables]
        for table in tables:
            if table.over:
                commit(table)
        if tables := [table for table in tables if not table.over]:
            store([line_of(table) for table in tables])


def _after_a_move(table: TableState, care: dict[int, float], rng: Random) -> TableState:
    seat = first_awaited(table)
    choose = greedy if rng.random() < care[table.setup.sitters[seat].user_id or 0] else at_random
    return advance(table, str(choose(seat_view(table.position, seat), rng)), By.PLAYER, time.time())
