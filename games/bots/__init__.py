"""Computer players and the Mentor's judgement. They see a seat's view and nothing else; nothing imports Django."""

from games.bots.advice import Advice, Mistake, advise, assess
from games.bots.levels import Level, choose

__all__ = ["Advice", "Level", "Mistake", "advise", "assess", "choose"]
