"""The lessons on the end of a game, and on the optional rules."""

from django.utils.translation import gettext_lazy as _

from games.learn.basics import LEAD_LOW, NO_NEED_TO_TAKE
from games.learn.lessons import Lesson, Turn
from games.rules.settings import Rules

HONEST = _("That cover is honest. In a real game, a wrong challenge would turn your own hand face up.")

DRAWING_ORDER = Lesson(
    slug="drawing-order",
    title=_("Who draws first"),
    goal=_("Win the ace of trumps from under the stock."),
    picture="? AS",
    hands="7C 10D QH KH 9S AD | 10C JD 8H 8C QD 6S",
    stock="6H AS",
    trump="S",
    turns=(
        Turn(
            _(
                "Two cards are left in the stock, and the face-up A♠ is drawn last. "
                "The attacker draws first, and that is you. Lead low."
            ),
            "attack 7C",
            replies=("1 cover 10C 7C",),
            wrong={"attack": LEAD_LOW},
        ),
        Turn(
            _("After the bout you draw back up to six. How many cards must you play to reach the ace?"),
            "attack 10D",
            replies=("1 cover JD 10D",),
            wrong={"pass": _("If you stop now you draw one card, and the ace goes to Fox.")},
        ),
        Turn(_("You are two cards short, and the stock holds two. Press Done."), "pass"),
    ),
    moral=_("The ace is yours. The attacker draws first and the defender last, so count the stock as it runs out."),
)

LAST_TRUMP = Lesson(
    slug="last-trump",
    title=_("The last trump"),
    goal=_("Win with a six and an eight against an ace and a king."),
    picture="6C 8H",
    hands="6C 8H | AC KD",
    trump="H",
    turns=(
        Turn(
            _(
                "The stock is gone, but hearts are still trumps, and yours is the last. "
                "Fox holds A♣ and K♦. Which lead keeps the attack with you?"
            ),
            "attack 8H",
            replies=("1 take",),
            wrong={
                "attack 6C": _(
                    "Fox would cover with the ace and lead the king. You would trump it, and that is only a draw."
                )
            },
        ),
        Turn(_("Nothing beats the last trump, so Fox takes. You have no eight to add: press Done."), "pass"),
        Turn(_("Fox took, so it is your lead again. Play your last card."), "attack 6C", replies=("1 cover AC 6C",)),
    ),
    moral=_("You are out, and Fox is the durak. At the end, holding the lead matters more than holding high cards."),
)

DRAW = Lesson(
    slug="draw",
    title=_("Escape with a draw"),
    goal=_("Run out of cards in the same bout as Fox."),
    picture="9H/10H 9D/6S",
    hands="10H 6S | 9H 9D",
    trump="S",
    opening=("1 attack 9H",),
    turns=(
        Turn(
            _(
                "Spades are trumps, and Fox’s last card is 9♦. "
                "Both of your cards beat 9♥, but you will need to cover twice."
            ),
            "cover 10H 9H",
            replies=("1 attack 9D",),
            wrong={
                "cover 6S 9H": _("Then Fox throws in 9♦, and your heart cannot beat a diamond."),
                "take": _("Then Fox throws in the other nine, and you are the durak."),
            },
        ),
        Turn(
            _("Fox has no cards left, but a game ends only when the bout does. You still get your answer."),
            "cover 6S 9D",
            wrong={"take": NO_NEED_TO_TAKE},
        ),
    ),
    moral=_(
        "Nobody is left with a card, so nobody is the durak. At a table without draws, the last defender would lose."
    ),
)

TRANSFER = Lesson(
    slug="transfer",
    title=_("Transfer the attack"),
    goal=_("Make Fox defend in your place."),
    picture="8D 8S",
    hands="8S 6H 10D JH KD 7C | 6D 7D 9H QH 7H AH | 8D 9S QS 10H KH JC",
    stock="6S 9D AD QC 10S 6C",
    trump="C",
    rules=Rules(transfer=True),
    opening=("2 attack 8D",),
    turns=(
        Turn(
            _(
                "This table plays with transfer. Bear attacks you with an eight: "
                "add an eight of your own, and the attack moves on to the next player."
            ),
            "transfer 8S",
            replies=("1 take", "2 pass"),
            wrong={
                "cover": _("That beats it, but once you have covered a card you can no longer transfer."),
                "take": _("There is no need to take: you hold an eight."),
            },
        ),
        Turn(_("You are the attacker now, and Fox takes both eights. You have no more: press Done."), "pass"),
    ),
    moral=_("Transfer before you cover anything, and only if the next player holds enough cards to answer them all."),
)

CHALLENGE = Lesson(
    slug="challenge",
    title=_("Catch a cheat"),
    goal=_("Find the card that does not beat yours."),
    picture="10H/QD",
    hands="7C 10H 8D JC KH 9S | 10C QD 6H 8C AD 6D",
    stock="9H JD AC 8H KC 7S",
    trump="S",
    rules=Rules(tricky=True),
    opening=("0 attack 7C", "1 cover 10C 7C", "0 attack 10H", "1 cover QD 10H"),
    turns=(
        Turn(
            _(
                "This table allows cheating, and Fox has tried it. "
                "Look closely at the suits, then press Challenge and choose the false card."
            ),
            "challenge QD",
            replies=("1 pass",),
            wrong={
                "challenge": HONEST,
                "pass": _("A cheat that nobody challenges stands. Look again: spades are trumps."),
            },
        ),
        Turn(
            _("Caught: a diamond does not beat a heart. Fox must take, and plays with an open hand. Press Done."),
            "pass",
            wrong={"challenge": HONEST},
        ),
    ),
    moral=_(
        "Fox’s hand stays open through the next bout too. "
        "A wrong challenge costs you the same, so look before you accuse."
    ),
)
