"""The sentence that a player reads for each refusal of the rules."""

from django.utils.translation import gettext_noop

from games.rules.moves import Refusal

SENTENCES = {
    Refusal.MALFORMED: gettext_noop("That is not a move."),
    Refusal.GAME_OVER: gettext_noop("The game is over."),
    Refusal.NOT_IN: gettext_noop("You are already out of this game."),
    Refusal.NOT_YOUR_CARD: gettext_noop("That card is not in your hand."),
    Refusal.NOT_YOUR_LEAD: gettext_noop("It is not your lead."),
    Refusal.NOT_A_THROWER: gettext_noop("You may not throw in just now."),
    Refusal.ALREADY_PASSED: gettext_noop("You have already said Done."),
    Refusal.NO_ROOM: gettext_noop("There is no room for another card in this bout."),
    Refusal.WRONG_RANK: gettext_noop("That card does not match a rank on the table."),
    Refusal.NOT_THE_DEFENDER: gettext_noop("You are not the one defending."),
    Refusal.ALREADY_TAKING: gettext_noop("You are already taking these cards."),
    Refusal.NOTHING_TO_ANSWER: gettext_noop("There is no card to answer."),
    Refusal.NOT_UNCOVERED: gettext_noop("That card is not waiting to be covered."),
    Refusal.DOES_NOT_BEAT: gettext_noop("Cover with a higher card of the same suit, or with a trump."),
    Refusal.NO_TRANSFERS: gettext_noop("This table plays without transfer."),
    Refusal.ALREADY_COVERING: gettext_noop("You cannot transfer once you have covered a card."),
    Refusal.NEXT_HAS_TOO_FEW: gettext_noop("The next player has too few cards for a transfer."),
    Refusal.TOO_EARLY_TO_PASS: gettext_noop("Wait until the defender covers or takes."),
    Refusal.NO_CHALLENGES: gettext_noop("Only a tricky table has challenges."),
    Refusal.NOT_ON_THE_TABLE: gettext_noop("That card is not on the table."),
    Refusal.OWN_CARD: gettext_noop("You cannot challenge your own card."),
    Refusal.ALREADY_CHECKED: gettext_noop("That card has already been checked."),
}
