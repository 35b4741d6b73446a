"""One of each kind of person, and the situations that the rows ask about."""

import time

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP

from accounts import blocks, sanctions
from accounts.coins import ledger
from accounts.guests import create_guest
from games.lobby import seating, snapshot
from games.moderation import cases, measures
from games.moderation.reports import report
from tests.access.who_may_do_what import PEOPLE
from tests.rig.moderation import moderator, operator, said
from tests.rig.tables import make_moves, person, session_cookie, start_game


class Scenes:
    password = "a long phrase"

    def __init__(self):
        self.player, self.partner, self.moderator, self.operator = person(), person(), moderator(), operator()
        other, banned = person(), person()
        self.deal(other, person())
        for user in (self.player, other, banned, self.moderator, self.operator):
            user.set_password(self.password)
            user.save()
        users = [None, create_guest(), self.player, other, banned, self.moderator, self.operator]
        self.cookies = {who: user and session_cookie(user) for who, user in zip(PEOPLE, users, strict=True)}
        sanctions.impose(banned, "ban", "Abuse")

    @staticmethod
    def deal(defender, attacker, **terms):
        """The defender holds 8D and can take. The clock will not run out."""
        game = start_game([defender, attacker], hands="8D 9D | 6H 7H", attacker=1, **terms)
        make_moves(game, "1 attack 6H", at=time.time() + 3600)
        return game

    def live(self, **terms):
        return self.deal(self.player, self.partner, **terms)

    def finished(self, **terms):
        game = self.live(**terms)
        make_moves(game, "1 resign", at=time.time())
        return game

    def waiting(self, *, as_host=True, **terms):
        host, second = (self.player, self.partner) if as_host else (self.partner, self.player)
        room = seating.open_room(host, size=4, **terms)
        seating.sit(room, second)
        self.partner.refresh_from_db()
        return room

    def seed_hash(self):
        return snapshot.take(seating.room_of(self.player)).seed_hash

    def line(self, **terms):
        return said(self.live(**terms).room, self.partner, "Overheard")

    def blocked(self):
        blocks.block(self.player, self.partner)
        return self.partner

    def muted(self):
        return measures.sanction(self.operator, self.player, "mute", "Rude")

    def broke(self):
        ledger.adjust(self.player, -ledger.STARTING_COINS, "Broke", None)

    def second_factors(self):
        for user in (self.moderator, self.operator):
            TOTP.activate(user, "JBSWY3DPEHPK3PXP")
            RecoveryCodes.activate(user)

    def case(self, about=None):
        return report(self.partner, about or self.player, "abuse").case

    def open_reports(self):
        self.case()

    def claimed_case(self):
        cases.claim(self.moderator, case := self.case())
        return case
