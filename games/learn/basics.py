"""The lessons that a first game needs."""

from django.utils.translation import gettext_lazy as _

from games.learn.lessons import Lesson, Turn

NO_NEED_TO_TAKE = _("There is no need to take: you hold a card that beats it.")
LEAD_LOW = _("That card is worth more to you in defence. Lead your lowest one that is not a trump.")
KEEP_THE_TRUMP = _("That one is a trump, so keep it. The other nine does the same job.")
ONE_MORE = _("Not yet: you can get rid of one more weak card.")

COVER = Lesson(
    slug="cover",
    title=_("Cover an attack"),
    goal=_("Beat every card that Fox plays against you."),
    picture="8H/9H",
    hands="6H 7D 9H 10C QD KC | 8H 9D 6C 7C JH AS",
    stock="8C 10D JD KH 7H 6S",
    trump="S",
    opening=("1 attack 8H",),
    turns=(
        Turn(
            _("Fox attacks you with 8♥. Cover it: play a higher card of the same suit."),
            "cover 9H 8H",
            replies=("1 attack 9D",),
            wrong={
                "cover 6H 8H": _("The suit is right, but a six is lower than an eight."),
                "cover KC 8H": _("The king is higher, but it is a club. You need a heart."),
                "take": NO_NEED_TO_TAKE,
            },
        ),
        Turn(
            _("A nine is on the table now, so Fox adds another. Cover 9♦ too. The order is 6 to 10, then J, Q, K, A."),
            "cover QD 9D",
            replies=("1 pass",),
            wrong={"cover 7D 9D": _("A seven is lower than a nine. Try your other diamond."), "take": NO_NEED_TO_TAKE},
        ),
    ),
    moral=_(
        "You beat off the attack. "
        "Those cards are out of the game, both of you draw up to six, and the next lead is yours."
    ),
)

TRUMPS = Lesson(
    slug="trumps",
    title=_("Trumps"),
    goal=_("Beat an ace with a six."),
    picture="AS/6D",
    hands="6D KD 7H 9C JS QC | AS 6H 7D 8C 10S JH",
    stock="9S 8H 10C QH KS 8S AC 9D",
    trump="D",
    opening=("1 attack AS",),
    turns=(
        Turn(
            _(
                "The card under the stock is a diamond, so diamonds are trumps and beat every other suit. "
                "Cover A♠ as cheaply as you can."
            ),
            "cover 6D AS",
            replies=("1 attack 6H",),
            wrong={
                "cover KD AS": _("That works, but even the smallest trump beats this ace. Keep the king."),
                "take": NO_NEED_TO_TAKE,
            },
        ),
        Turn(
            _("Fox adds 6♥. Cover it without spending a trump."),
            "cover 7H 6H",
            replies=("1 attack 7D",),
            wrong={"cover KD 6H": _("You may trump it, but a heart will do. Keep the king."), "take": NO_NEED_TO_TAKE},
        ),
        Turn(
            _("Now Fox attacks with a trump. Only a higher trump beats it."),
            "cover KD 7D",
            replies=("1 pass",),
            wrong={"take": NO_NEED_TO_TAKE},
        ),
    ),
    moral=_(
        "Any trump beats any other suit, and only a higher trump beats a trump. Spend them when nothing else will do."
    ),
)

TAKE = Lesson(
    slug="take",
    title=_("Take the cards"),
    goal=_("See what happens when you cannot cover."),
    picture="KH KS",
    hands="6H 8H 7D 10D 9S JS | KH KS 6D 9H QD 8C",
    stock="10S QH JD AH 8S 7C",
    trump="C",
    opening=("1 attack KH",),
    turns=(
        Turn(
            _("You have no higher heart than K♥, and no trump. Press Take."),
            "take",
            replies=("1 attack KS", "1 pass", "1 attack 6D"),
        ),
        Turn(
            _(
                "Fox added a second king, you picked up both, and you lost your turn to attack. "
                "Cover 6♦ as cheaply as you can."
            ),
            "cover 7D 6D",
            replies=("1 pass",),
            wrong={"cover 10D 6D": _("That works, but a lower diamond works too."), "take": NO_NEED_TO_TAKE},
        ),
    ),
    moral=_("Taking costs you the lead and swells your hand. But it is no disaster: those two kings are yours now."),
)

THROW_IN = Lesson(
    slug="throw-in",
    title=_("Lead and throw in"),
    goal=_("Get rid of two weak cards in one attack."),
    picture="6H/9H 9C",
    hands="6H 9C JD QC KD 9S | 9H 10C 7D 8D AH 7S",
    stock="8H JC QH 6D KC 6S",
    trump="S",
    turns=(
        Turn(
            _("It is your attack, and you may lead any card. The usual choice is the lowest: lead it."),
            "attack 6H",
            replies=("1 cover 9H 6H",),
            wrong={"attack": LEAD_LOW},
        ),
        Turn(
            _(
                "You may throw in any rank that is on the table, on either side: "
                "here, a six or a nine. Spades are trumps."
            ),
            "attack 9C",
            replies=("1 cover 10C 9C",),
            wrong={"attack 9S": KEEP_THE_TRUMP, "pass": ONE_MORE},
        ),
        Turn(
            _("Your trump nine fits too, but throwing in is a right and never a duty. Press Done to end the bout."),
            "pass",
            wrong={"attack": _("A trump is too good to throw away while there are cards in the stock.")},
        ),
    ),
    moral=_(
        "Throwing in sheds your weak cards and draws out the defender’s good ones. "
        "At a larger table, the other players throw in too."
    ),
)

LIMITS = Lesson(
    slug="limits",
    title=_("How many may be thrown in"),
    goal=_("Attack with as many cards as the rules allow."),
    picture="7H/9H 9D",
    hands="7H 9D 9S QC AH | 9H 6C",
    trump="S",
    turns=(
        Turn(
            _("The stock is gone and Fox has only two cards left. Lead your lowest card."),
            "attack 7H",
            replies=("1 cover 9H 7H",),
            wrong={"attack": LEAD_LOW},
        ),
        Turn(
            _("You hold two nines, but Fox has one card to answer with, so there is room for only one. Choose which."),
            "attack 9D",
            replies=("1 take",),
            wrong={"attack 9S": KEEP_THE_TRUMP, "pass": ONE_MORE},
        ),
    ),
    moral=_(
        "With no room left, the bout ended by itself. "
        "Nobody faces more cards than they hold, and at most tables never more than six."
    ),
)
