class Denied(Exception):
    """A person may not do this. The message is the sentence to show them, already translated."""
