from allauth.account.fields import PasswordField
from django import forms, template
from django.conf import settings
from django.utils.translation import gettext as _

from accounts import sanctions

register = template.Library()
register.filter("explain", sanctions.explain)


@register.simple_tag
def mail_is_set_up() -> bool:
    return bool(settings.EMAIL_URL)


@register.filter
def plain(form: forms.BaseForm) -> forms.BaseForm:
    """Without allauth's colons, repeated labels, long list of password rules and reset link, which may be dead."""
    form.label_suffix = ""
    for shown in form:
        shown.field.widget.attrs.pop("placeholder", None)
        if isinstance(shown.field, PasswordField):
            shown.help_text = _("At least 8 characters, and not easy to guess.") if shown.name == "password1" else ""
    return form
