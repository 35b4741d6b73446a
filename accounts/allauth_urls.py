"""The pages of allauth that this site uses, under the names that allauth looks for."""

from allauth.account import views
from allauth.mfa.base import views as mfa
from allauth.mfa.recovery_codes import views as codes
from allauth.mfa.totp import views as totp
from django.urls import path, re_path

from accounts.access import needs_mail, registered_only, staff_only, visitors_and_guests

urlpatterns = [
    path("signup/", visitors_and_guests(views.signup), name="account_signup"),
    path("login/", visitors_and_guests(views.login), name="account_login"),
    path("logout/", views.logout, name="account_logout"),
    path("reauthenticate/", registered_only(views.reauthenticate), name="account_reauthenticate"),
    path("password/change/", registered_only(views.password_change), name="account_change_password"),
    path("password/set/", registered_only(views.password_set), name="account_set_password"),
    path("password/reset/", needs_mail(views.password_reset), name="account_reset_password"),
    path("password/reset/sent/", needs_mail(views.password_reset_done), name="account_reset_password_done"),
    # Open without mail too, for the links that an operator hands out.
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,13})-(?P<key>[-\w]+)/$",
        views.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("email/", needs_mail(registered_only(views.email)), name="account_email"),
    re_path(r"^email/confirm/(?P<key>[-:\w]+)/$", needs_mail(views.confirm_email), name="account_confirm_email"),
    path("2fa/", staff_only(mfa.index), name="mfa_index"),
    path("2fa/authenticate/", mfa.authenticate, name="mfa_authenticate"),
    path("2fa/reauthenticate/", staff_only(mfa.reauthenticate), name="mfa_reauthenticate"),
    path("2fa/on/", staff_only(totp.activate_totp), name="mfa_activate_totp"),
    path("2fa/off/", staff_only(totp.deactivate_totp), name="mfa_deactivate_totp"),
    path("2fa/codes/", staff_only(codes.view_recovery_codes), name="mfa_view_recovery_codes"),
    path("2fa/codes/new/", staff_only(codes.generate_recovery_codes), name="mfa_generate_recovery_codes"),
]
