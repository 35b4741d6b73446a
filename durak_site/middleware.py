from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.decorators import sync_only_middleware

Handler = Callable[[HttpRequest], HttpResponse]


@sync_only_middleware
def in_one_thread(get_response: Handler) -> Handler:
    """Listed last, it makes Django run the middleware above it in one call to the request's thread.

    Under ASGI each of them would otherwise cross to that thread and back twice, at about 2 ms a request in all.
    """
    return lambda request: get_response(request)
