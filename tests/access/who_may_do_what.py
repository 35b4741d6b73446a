"""Who may do what: at least one row for every URL. test_pages.py tries each row as each person.

A row's function sets the scene and returns the route's arguments. In a scene, PLAYER is the one who sits at the
table, played the game or owns the thing.
"""

from collections.abc import Callable
from typing import NamedTuple
from uuid import uuid4

from games.learn.course import COURSE

PEOPLE = VISITOR, GUEST, PLAYER, OTHER, BANNED, MODERATOR, OPERATOR = (
    "visitor",
    "guest",
    "player",
    "another table's player",
    "banned player",
    "moderator",
    "operator",
)
EVERYONE = set(PEOPLE)
UNBANNED = EVERYONE - {BANNED}
LOGGED_IN = UNBANNED - {VISITOR}
REGISTERED = LOGGED_IN - {GUEST}
STAFF = {MODERATOR, OPERATOR}
NOBODY = set()


class Row(NamedTuple):
    proof: str
    route: str
    who: set
    scene: Callable
    fields: dict
    shows: str = ""
    model: str = ""


def see(route, who, scene=lambda _: [], *, shows="", **query):
    """They get the page, with `shows` in it."""
    return Row("see", route, who, scene, query, shows)


def reach(route, who, scene=lambda _: []):
    """They are not turned away, though they may be sent on to a further step."""
    return Row("reach", route, who, scene, {})


def ask(route, who, scene=lambda _: [], **fields):
    """A POST of theirs is not turned away."""
    return Row("ask", route, who, scene, fields)


def change(route, who, scene=lambda _: [], *, model="", **fields):
    """A POST of theirs changes the database, or this one `model`, and anyone else's leaves it as it was."""
    return Row("change", route, who, scene, fields, model=model)


LESSON = COURSE[0]
TABLE = {
    "private": "false",
    "size": 2,
    "stake": 0,
    "clock": 30,
    "deck": 36,
}
TABLE |= {"throw_in": "everyone", "throw_in_from": "lead", "first_bout_limit": 6, "bout_limit": 6}
WHY = {"reason": "A reason"}

ROWS = {
    "lobby": [
        see("lobby:home", UNBANNED),
        see("lobby:lobby", UNBANNED),
        see("lobby:new", UNBANNED),
        change("lobby:new", UNBANNED - {OTHER}, **TABLE),  # one table at a time
        change("lobby:new", REGISTERED - {OTHER}, **TABLE | {"stake": 10}),
        change("lobby:play", UNBANNED - {OTHER}),
        change("lobby:quick_match", UNBANNED - {OTHER}),
        see("lobby:qr", UNBANNED, lambda s: [s.waiting().code]),
        see("lobby:room", UNBANNED, lambda s: [s.live().room.code], shows="data-game="),
        see("lobby:room", {PLAYER}, lambda s: [s.live().room.code], shows='data-card="8D"'),
        see("lobby:room", {PLAYER}, lambda s: [s.live(private=True).room.code], shows="data-game="),
        see("lobby:room", {PLAYER}, lambda s: [s.line(private=True).room.code], shows="Overheard"),
        change("lobby:sit", UNBANNED - {PLAYER, OTHER}, lambda s: [s.waiting().code]),
        change("lobby:sit", STAFF, lambda s: [s.waiting(stake=10).code]),
        change("lobby:sit", NOBODY, lambda s: [s.live().room.code], model="lobby.Seat"),
    ],
    "seats": [
        change("lobby:leave", {PLAYER}, lambda s: [s.live().room.code]),
        change("lobby:stand_up", {PLAYER}, lambda s: [s.waiting().code]),
        change("lobby:agree", {PLAYER}, lambda s: [s.finished().room.code]),
        change("lobby:start", {PLAYER}, lambda s: [s.waiting().code]),
        change("lobby:start", NOBODY, lambda s: [s.waiting(as_host=False).code]),
        change("lobby:start_with_bots", {PLAYER}, lambda s: [s.waiting().code]),
        change("lobby:add_bot", {PLAYER}, lambda s: [s.waiting().code], level="novice"),
        change("lobby:remove", {PLAYER}, lambda s: [s.waiting().code, s.partner.seat.pk]),
        change("lobby:remove", NOBODY, lambda s: [s.waiting(as_host=False).code, s.partner.seat.pk]),
        change("lobby:say", {PLAYER}, lambda s: [s.live().room.code], text="Hello"),
        change(
            "lobby:entropy", {PLAYER}, lambda s: [s.waiting().code], entropy="0" * 32, seed_hash=lambda s: s.seed_hash()
        ),
        ask("table:hint", {PLAYER}, lambda s: [s.live(mentor=True).pk]),
        ask("table:hint", NOBODY, lambda s: [s.live().pk]),
    ],
    "history": [
        *(
            row
            for route in ("history:replay", "history:moments", "history:record", "history:deal")
            for row in (
                see(route, UNBANNED, lambda s: [s.finished().pk]),
                see(route, {PLAYER, *STAFF}, lambda s: [s.finished(private=True).pk]),
                see(route, NOBODY, lambda s: [s.live().pk]),
            )
        ),
        change("history:review", {PLAYER}, lambda s: [s.finished().pk]),
        change("history:review", NOBODY, lambda s: [s.live().pk]),
        see("history:profile", UNBANNED, lambda s: [s.player.username]),
        see("history:leaderboard", UNBANNED),
        see("learn:rules", UNBANNED),
        see("learn:index", UNBANNED),
        see("learn:lesson", UNBANNED, lambda _: [LESSON.slug]),
        see("learn:hint", UNBANNED, lambda _: [LESSON.slug, LESSON.stops[0]]),
        ask("learn:move", UNBANNED, lambda _: [LESSON.slug], game=0, version=0, move="take"),
    ],
    "accounts": [
        ask("set_language", EVERYONE, language="ru"),
        see("accounts:conduct", EVERYONE),
        see("accounts:privacy", EVERYONE),
        see("accounts:preferences", UNBANNED),
        change("accounts:preferences", UNBANNED, language="en"),
        change("accounts:block", LOGGED_IN, lambda s: [s.partner.pk]),
        change("accounts:unblock", {PLAYER}, lambda s: [s.blocked().pk]),
        change("accounts:acknowledge", {PLAYER}, lambda s: [s.muted().subject_id]),
        see("coins:wallet", LOGGED_IN),
        change("coins:top_up", {PLAYER}, lambda s: s.broke()),
        ask("members:export", LOGGED_IN | {BANNED}),
        see("members:delete", LOGGED_IN | {BANNED}),
        change("members:delete", {GUEST, PLAYER, BANNED}, password=lambda s: s.password),  # not staff, or in a game
        see("account_signup", {VISITOR, GUEST}),
        see("account_login", {VISITOR, GUEST}),
        see("account_logout", LOGGED_IN | {BANNED}),
        see("account_reauthenticate", REGISTERED),
        see("account_change_password", REGISTERED),
        reach("account_set_password", REGISTERED),
        see("account_reset_password", UNBANNED),
        see("account_reset_password_done", UNBANNED),
        see("account_reset_password_from_key", UNBANNED, lambda _: ["1", "a-wrong-key"]),
        see("account_email", REGISTERED),
        reach("account_confirm_email", UNBANNED, lambda _: ["a-wrong-key"]),
        see("mfa_authenticate", NOBODY),  # only between a password and its second factor
        see("mfa_index", STAFF),
        reach("mfa_activate_totp", STAFF),
        reach("mfa_reauthenticate", STAFF, lambda s: s.second_factors()),
        reach("mfa_deactivate_totp", STAFF, lambda s: s.second_factors()),
        reach("mfa_view_recovery_codes", STAFF, lambda s: s.second_factors()),
        reach("mfa_generate_recovery_codes", STAFF, lambda s: s.second_factors()),
    ],
    "moderation": [
        see("moderation:report", LOGGED_IN, player=lambda s: s.partner.pk),
        see("moderation:report", LOGGED_IN, line=lambda s: s.line().pk),
        see("moderation:report", {PLAYER}, line=lambda s: s.line(private=True).pk),
        change("moderation:report", LOGGED_IN, kind="abuse", query=lambda s: f"player={s.partner.pk}"),
        reach("admin:login", STAFF),
        reach("admin:logout", UNBANNED),
        *(see(f"admin:{page}", STAFF) for page in ("index", "queue", "players", "tables", "log")),
        see("admin:player", STAFF, lambda s: [s.player.pk]),
        see("admin:case", STAFF, lambda s: [s.case().pk]),
        see("admin:case", {OPERATOR}, lambda s: [s.case(s.moderator).pk]),
        change("admin:claim_next", STAFF, lambda s: s.open_reports()),
        change("admin:claim", STAFF, lambda s: [s.case().pk]),
        change("admin:release", {MODERATOR}, lambda s: [s.claimed_case().pk]),
        change("admin:close_case", STAFF, lambda s: [s.case().pk], reports_seen=1, **WHY),
        change("admin:sanction", STAFF, lambda s: [s.player.pk], kind="ban", length="day", **WHY),
        change("admin:sanction", {OPERATOR}, lambda s: [s.moderator.pk], kind="ban", length="day", **WHY),
        change("admin:sanction", NOBODY, lambda s: [s.operator.pk], kind="ban", length="day", **WHY),
        change("admin:rename", STAFF, lambda s: [s.player.pk], **WHY),
        change("admin:lift", STAFF, lambda s: [s.muted().subject_id], **WHY),
        change("admin:undo", STAFF, lambda s: [s.muted().pk], **WHY),
        change("admin:hide", STAFF, lambda s: [s.line().pk], **WHY),
        change("admin:close_table", STAFF, lambda s: [s.live(stake=10).pk], **WHY),
        change("admin:adjust_coins", {OPERATOR}, lambda s: [s.player.pk], amount=5, key=uuid4(), **WHY),
        change("admin:reset_link", {OPERATOR}, lambda s: [s.player.pk], **WHY),
        see("admin:site", {OPERATOR}),
        change("admin:set_switches", {OPERATOR}, deals_paused="on", **WHY),
    ],
}

# These answer before Django does. No login opens the metrics: they take a token.
PROBES = {"/healthz": EVERYONE, "/metrics": NOBODY}

# A socket treats a banned player as a visitor.
SOCKETS = {
    "ws/lobby/": {"list public tables": EVERYONE, "list private tables": NOBODY},
    "ws/room/<slug:code>/": {
        "watch a public game": EVERYONE,
        "see a hand": {PLAYER},
        "move": {PLAYER},
        "watch a private game": {PLAYER},
        "read a private chat": {PLAYER},
    },
    "": {"open any other address": NOBODY},
}
