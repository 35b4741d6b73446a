from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from accounts.coins import ledger
from accounts.coins.models import Entry, Wallet
from accounts.queries import number_in
from accounts.views import user_of

PAGE_SIZE = 25


@require_safe
@login_required
def wallet(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    context = {"starting_coins": ledger.STARTING_COINS, "top_up_to": ledger.TOP_UP_TO}
    if user.is_guest:
        return render(request, "accounts/no_wallet.html", context)
    # By the wallet's id, so that the page is read straight from its index.
    wallet_id = Wallet.objects.filter(user=user).values_list("pk", flat=True).first() or 0
    entries = Entry.objects.filter(wallet_id=wallet_id).select_related("pot").order_by("-pk")
    if before := number_in(request, "before"):
        entries = entries.filter(pk__lt=before)
    page = list(entries[: PAGE_SIZE + 1])
    balance, held = ledger.balance(user), ledger.held(user)
    shown = {
        "balance": balance,
        "held": held,
        "top_up": ledger.shortfall(balance + held),
        "topped_up": ledger.topped_up_today(user),
        "entries": page[:PAGE_SIZE],
        "older": bool(before),
        "next_before": page[-2].pk if len(page) > PAGE_SIZE else None,
    }
    return render(request, "accounts/wallet.html", context | shown)


@require_POST
@login_required
def top_up(request: HttpRequest) -> HttpResponse:
    coins = ledger.top_up(user_of(request)).amount
    messages.success(request, ngettext("%(count)d coin added.", "%(count)d coins added.", coins) % {"count": coins})
    return redirect("coins:wallet")
