from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts import limits
from accounts.forms import PasswordCheckForm
from accounts.views import user_of
from games.members import removal
from games.members.export import data_of


@require_POST
@login_required
def export(request: HttpRequest) -> HttpResponse:
    limits.spend("exports", request)
    return JsonResponse(
        data_of(user_of(request)),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="durak-data.json"'},
    )


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = PasswordCheckForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form, "obstacle": removal.obstacle(user)})
    removal.delete_account(user)
    logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("/")
