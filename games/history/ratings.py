"""What a game with one loser does to its players' ratings."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from openskill.models import PlackettLuce

# On this scale a gap of 400 points between two settled ratings means odds of about ten to one.
MODEL = PlackettLuce(mu=1500, sigma=200, beta=120, tau=3)


class Skill(NamedTuple):
    rating: float = MODEL.mu
    deviation: float = MODEL.sigma


def after_game(skills: Sequence[Skill], loser: int) -> list[Skill]:
    """Everyone beat the loser, and nothing is known of the winners among themselves.

    Ranking the winners as tied would take points from the strongest of them, so each duel is rated by itself.
    Weighting it by 2 / seats leaves an average player, who loses one game in `seats`, where they are.
    """
    weight = 2 / len(skills)
    ratings, variances = [skill.rating for skill in skills], [skill.deviation**2 for skill in skills]
    for winner in range(len(skills)):
        if winner != loser:
            duel = MODEL.rate([[MODEL.rating(*skills[winner])], [MODEL.rating(*skills[loser])]])
            for seat, (rated,) in zip((winner, loser), duel, strict=True):
                ratings[seat] += weight * (rated.mu - skills[seat].rating)
                variances[seat] *= (rated.sigma / skills[seat].deviation) ** (2 * weight)
    return [Skill(rating, sqrt(variance)) for rating, variance in zip(ratings, variances, strict=True)]
