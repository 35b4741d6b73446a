from django.urls import path

from games.table import views

app_name = "table"
urlpatterns = [path("game/<int:game_id>/hint/", views.hint, name="hint")]
