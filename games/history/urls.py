from django.urls import path

from games.history import views

app_name = "history"
urlpatterns = [
    path("game/<int:game_id>/", views.replay, name="replay"),
    path("game/<int:game_id>/moments/", views.moments, name="moments"),
    path("game/<int:game_id>/record.json", views.record, name="record"),
    path("game/<int:game_id>/deal/", views.deal, name="deal"),
    path("game/<int:game_id>/review/", views.review, name="review"),
    path("player/<str:name>/", views.profile, name="profile"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
]
