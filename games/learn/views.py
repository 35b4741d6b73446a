from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.learn import classroom
from games.learn.course import COURSE
from games.learn.lessons import Lesson
from games.rules.moves import Refusal
from games.table.fragments import refusal
from games.table.intents import read_intent
from games.table.refusals import SENTENCES


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/index.html", {"course": COURSE})


@require_safe
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    chosen = _lesson(slug)
    context = {"table": classroom.table(chosen, chosen.stops[0]), **classroom.coach(chosen, 0)}
    return render(request, "learn/lesson.html", context)


@require_POST
def move(request: HttpRequest, slug: str) -> HttpResponse:
    chosen, intent = _lesson(slug), read_intent(request.POST.dict())
    if intent is None:
        return HttpResponse(refusal(_(SENTENCES[Refusal.MALFORMED])))
    return HttpResponse(classroom.answer(chosen, intent.version, intent.move))


@require_safe
def hint(request: HttpRequest, slug: str, version: int) -> HttpResponse:
    chosen = _lesson(slug)
    if version not in chosen.stops[:-1]:
        raise Http404
    return HttpResponse(classroom.give_away(chosen, chosen.stops.index(version)))


def _lesson(slug: str) -> Lesson:
    for lesson in COURSE:
        if lesson.slug == slug:
            return lesson
    raise Http404
