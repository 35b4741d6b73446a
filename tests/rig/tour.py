"""A visit to every page that can be opened, each with plenty to show."""

from typing import NamedTuple

from django.urls import reverse

from accounts import blocks, sanctions
from accounts.coins import ledger
from accounts.coins.models import Entry
from accounts.models import User
from games.history.models import Review
from games.learn.course import COURSE
from games.lobby import seating
from games.moderation import cases, measures, reports
from tests.rig.moderation import moderator, operator, said
from tests.rig.rooms import attended_room
from tests.rig.tables import person, play_out, start_game


class Stop(NamedTuple):
    path: str
    viewer: User | None


def stop(viewer, name, /, *args, **query):
    return Stop(reverse(name, args=args, query=query), viewer)


def tour(regular, *, seats, lines):
    """`regular` plays a game, sits down to another, and is reported. Each list gains `lines` rows."""
    others = [person() for _ in range(seats - 1)]
    finished = start_game([regular, *others], stake=10)
    play_out(finished)
    Review.objects.create(player=finished.players.get(user=regular), moves=0)
    for player in (regular, *others):
        seating.stand_up(finished.room, player)
    live = start_game([regular, *others], stake=10, clock=60)
    waiting, host, *guests = attended_room(seats - 1)
    for number in range(lines):
        said(live.room, [regular, *others][number % seats], f"Line {number}")
        said(waiting, [host, *guests][number % (seats - 1)], f"Line {number}")
    return {
        **_playing(regular, live.room, waiting, host),
        **_history(regular, finished),
        **_account(regular, others),
        **_moderation(regular, others, said(live.room, regular, "You fool"), lines),
        **_reading(regular),
    }


def _playing(regular, table, waiting, host):
    return {
        "home": stop(regular, "lobby:home"),
        "home_visitor": stop(None, "lobby:home"),
        "lobby": stop(regular, "lobby:lobby"),
        "new_table": stop(host, "lobby:new"),
        "room": stop(host, "lobby:room", waiting.code),
        "room_qr": stop(host, "lobby:qr", waiting.code),
        "table": stop(regular, "lobby:room", table.code),
        "table_spectator": stop(None, "lobby:room", table.code),
    }


def _history(regular, game):
    early_game = regular.plays.order_by("game_id").values_list("game_id", flat=True)[:30]
    return {
        "replay": stop(regular, "history:replay", game.pk),
        "replay_steps": stop(regular, "history:moments", game.pk),
        "record": stop(regular, "history:record", game.pk),
        "deal_proof": stop(regular, "history:deal", game.pk),
        "profile": stop(regular, "history:profile", regular.username),
        "profile_deep": stop(None, "history:profile", regular.username, before=max(early_game)),
        "leaderboard": stop(regular, "history:leaderboard"),
    }


def _account(regular, others):
    for other in others:
        blocks.block(regular, other)
    early_entries = Entry.objects.filter(wallet__user=regular).order_by("pk").values_list("pk", flat=True)[:30]
    return {
        "wallet": stop(regular, "coins:wallet"),
        "wallet_deep": stop(regular, "coins:wallet", before=max(early_entries)),
        "preferences": stop(regular, "accounts:preferences"),
        "delete_account": stop(regular, "members:delete"),
        "sign_up": stop(None, "account_signup"),
        "login": stop(None, "account_login"),
        "logout": stop(regular, "account_logout"),
    }


def _moderation(regular, others, line, rows):
    keeper, boss = moderator(coins=True), operator()
    for number in range(rows):
        reporter = others[number % len(others)]
        case = reports.report(reporter, regular, reports.Kind.ABUSE, f"Report {number}", line=line).case
        measures.sanction(keeper, regular, sanctions.Kind.WARN, f"Insult {line.pk}.{number}")
        ledger.adjust(regular, 1, "A prize", keeper)
    for other in others:
        reports.report(regular, other, reports.Kind.STALLING)
    cases.release(keeper, case)
    for warning in regular.sanctions.all():
        sanctions.acknowledge(regular, warning.pk)
    return {
        "report": stop(others[0], "moderation:report", line=line.pk),
        "panel": stop(keeper, "admin:index"),
        "panel_queue": stop(keeper, "admin:queue"),
        "panel_queue_deep": stop(keeper, "admin:queue", page=1000),
        "panel_case": stop(keeper, "admin:case", case.pk),
        "panel_case_past": stop(keeper, "admin:case", case.pk, past=1),
        "panel_case_coins": stop(keeper, "admin:case", case.pk, coins=1),
        "panel_player": stop(boss, "admin:player", others[0].pk),
        "panel_players": stop(keeper, "admin:players"),
        "panel_search": stop(keeper, "admin:players", name="p"),
        "panel_tables": stop(keeper, "admin:tables"),
        "panel_tables_deep": stop(keeper, "admin:tables", page=1000),
        "panel_stuck_tables": stop(keeper, "admin:tables", stuck=1),
        "panel_log": stop(keeper, "admin:log"),
        "panel_site": stop(boss, "admin:site"),
    }


def _reading(regular):
    lesson = COURSE[0]
    return {
        "rules": stop(regular, "learn:rules"),
        "lessons": stop(regular, "learn:index"),
        "lesson": stop(regular, "learn:lesson", lesson.slug),
        "lesson_hint": stop(regular, "learn:hint", lesson.slug, lesson.stops[0]),
        "conduct": stop(regular, "accounts:conduct"),
        "privacy": stop(regular, "accounts:privacy"),
    }
