from http import HTTPStatus


class Denied(Exception):
    """A person may not do this. The message is the sentence to show them, already translated."""

    status = HTTPStatus.FORBIDDEN


class TooOften(Denied):
    status = HTTPStatus.TOO_MANY_REQUESTS
