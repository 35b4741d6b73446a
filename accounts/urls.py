from django.urls import path

from accounts import views

app_name = "accounts"
urlpatterns = [
    path("blocks/<int:user_id>/add/", views.block, name="block"),
    path("blocks/<int:user_id>/remove/", views.unblock, name="unblock"),
    path("sanctions/<int:sanction_id>/read/", views.acknowledge, name="acknowledge"),
]
