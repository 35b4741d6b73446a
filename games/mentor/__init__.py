"""The Mentor's advice in the player's language."""

from games.mentor.sentences import explain

__all__ = ["explain"]
