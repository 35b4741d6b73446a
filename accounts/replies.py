"""Answering a POST that has no page of its own."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

LONGEST_URL = 2000


def from_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def back(request: HttpRequest) -> HttpResponse:
    """To the page of this site that the request came from, or else home."""
    page = request.headers.get("Referer", "")
    ours = len(page) <= LONGEST_URL and url_has_allowed_host_and_scheme(page, request.get_host())
    return HttpResponseRedirect(page if ours else "/")


def done(request: HttpRequest, sentence: str) -> HttpResponse:
    if from_htmx(request):
        return trigger_client_event(HttpResponse(status=204), "toast", {"value": sentence})
    messages.success(request, sentence)
    return back(request)
