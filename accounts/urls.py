from django.urls import path
from django.views.generic import TemplateView

from accounts import views

app_name = "accounts"
urlpatterns = [
    path("preferences/", views.preferences, name="preferences"),
    path("conduct/", TemplateView.as_view(template_name="accounts/conduct.html"), name="conduct"),
    path("privacy/", TemplateView.as_view(template_name="accounts/privacy.html"), name="privacy"),
    path("blocks/<int:user_id>/add/", views.block, name="block"),
    path("blocks/<int:user_id>/remove/", views.unblock, name="unblock"),
    path("sanctions/<int:sanction_id>/read/", views.acknowledge, name="acknowledge"),
]
