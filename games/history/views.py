from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import limits, names
from accounts.denial import Denied
from accounts.models import User
from accounts.queries import number_in
from accounts.replies import from_htmx
from games.history import profiles, replays, reviews
from games.history.chart import chart_of
from games.history.models import ESTABLISHED, PROVISIONAL, PROVISIONAL_GAMES, Review, Standing
from games.history.records import WITH_PLAYERS, record_of, visible_games
from games.table.loading import sitters_of
from games.table.models import Game, Player
from games.table.shell import card_words_json
from games.table.staging import chairs_of
from games.table.wording import active_language

LEADERS, NEWCOMERS = 100, 10


@require_safe
def replay(request: HttpRequest, game_id: int) -> HttpResponse:
    game = _game(request, game_id)
    own, angle, moments = _own_player(request, game), _angle(request, game), replays.moments(game.pk)
    moment = moments[min(number_in(request, "move") or 0, len(moments) - 1)]
    context = {
        **_about(game),
        **_review(Review.objects.filter(player=own).first() if own else None),
        "own": own,
        "angle": angle,
        "table": replays.table_at(moment, angle),
        "moment": moment.version,
        "last_moment": len(moments) - 1,
    }
    return render(request, "history/replay.html", context)


@require_safe
def moments(request: HttpRequest, game_id: int) -> HttpResponse:
    game = _game(request, game_id)
    limits.spend("replays", request)
    angle, moments = _angle(request, game), replays.moments(game.pk)
    table = replays.table_at(moments[min(number_in(request, "move") or 0, len(moments) - 1)], angle)
    return JsonResponse({"table": table, "changes": replays.changes(moments, angle)})


@require_safe
def record(request: HttpRequest, game_id: int) -> HttpResponse:
    game = _game(request, game_id)
    attachment = {"Content-Disposition": f'attachment; filename="durak-{game.pk}.json"'}
    return JsonResponse(record_of(game), json_dumps_params={"ensure_ascii": False}, headers=attachment)


@require_safe
def deal(request: HttpRequest, game_id: int) -> HttpResponse:
    about = _about(_game(request, game_id))
    for_script = {
        "names": [chair.name for _player, chair in about["seats"]],
        "card_words": card_words_json(active_language()),
    }
    return render(request, "history/deal.html", about | for_script)


@require_http_methods(["GET", "POST"])
@login_required
def review(request: HttpRequest, game_id: int) -> HttpResponse:
    game = _game(request, game_id)
    player = _own_player(request, game)
    if player is None:
        raise Denied(_("The Mentor reviews only the games that you played."))
    begun = Review.objects.filter(player=player).first()
    if begun:
        reviews.revive(begun)
    elif request.method == "POST":
        limits.spend("reviews", request)
        begun = reviews.begin(player)
    if not from_htmx(request):
        return redirect("history:replay", game.pk)
    return render(request, "history/review.html", {"game": game, "own": player, **_review(begun)})


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    if len(name) > 2 * names.LONGEST or not name.isprintable():
        raise Http404
    person = get_object_or_404(User.objects.named(name))
    standing = Standing.objects.filter(user=person).first()
    ratings = profiles.rating_history(standing) if standing else []
    before = number_in(request, "before")
    outings, older = profiles.recent_games(person, request.user, before)
    viewer = request.user
    context = {
        "person": person,
        "standing": standing,
        "ratings": ratings,
        "chart": ratings and chart_of(ratings),
        "outings": outings,
        "before": before,
        "older": older,
        "provisional_games": PROVISIONAL_GAMES,
        "blocked": viewer.is_authenticated and viewer != person and viewer.blocks.filter(blocked=person).exists(),
    }
    return render(request, "history/profile.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    context = {
        "leaders": profiles.leaders(ESTABLISHED, LEADERS),
        "newcomers": profiles.leaders(PROVISIONAL, NEWCOMERS),
        "own": Standing.objects.filter(user=request.user.pk or 0, rated_games__gt=0).first(),
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "history/leaderboard.html", context)


def _game(request: HttpRequest, game_id: int) -> Game:
    return get_object_or_404(visible_games(request.user).prefetch_related(WITH_PLAYERS), pk=game_id)


def _own_player(request: HttpRequest, game: Game) -> Player | None:
    return next((player for player in game.players.all() if player.user_id and player.user == request.user), None)


def _angle(request: HttpRequest, game: Game) -> replays.Angle:
    """A player starts from their own seat, and anyone else from the first."""
    seat = number_in(request, "seat")
    if seat is None or seat >= len(game.players.all()):
        own = _own_player(request, game)
        seat = own.seat if own else 0
    return replays.Angle(seat, open_hands="open" in request.GET)


def _about(game: Game) -> dict[str, Any]:
    players = list(game.players.all())
    chairs = chairs_of(sitters_of(players), active_language())
    return {"game": game, "seats": list(zip(players, chairs, strict=True))}


def _review(review: Review | None) -> dict[str, Any]:
    return {"review": review, "remarks": reviews.remarks(review) if review and review.finished else []}
