"""A live game: `intents` judges a player's message, `store` saves the step, and `fragments` draws it."""
