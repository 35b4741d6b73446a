from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from kombu.exceptions import OperationalError

from accounts import limits
from accounts.denial import Denied
from games.table import tasks
from games.table.hints import view_to_advise
from games.table.loading import load
from games.table.models import Game


@require_POST
def hint(request: HttpRequest, game_id: int) -> HttpResponse:
    """The answer arrives on the player's socket."""
    game = get_object_or_404(Game.objects.only("pk"), pk=game_id)
    user_id = request.user.pk
    view_to_advise(load(game.pk), user_id)
    limits.spend("hints", request)
    try:
        tasks.give_hint.apply_async((game.pk, user_id, get_language()), queue="bots", expires=10, retry=False)
    except OperationalError:
        raise Denied(_("The Mentor is away. Try again in a moment.")) from None
    return HttpResponse(status=204)
