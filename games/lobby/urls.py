from django.urls import include, path

from games.lobby.views import actions, doors, pages

in_a_room = [
    path("", pages.room, name="room"),
    path("qr.svg", pages.qr, name="qr"),
    path("sit/", doors.sit, name="sit"),
    path("leave/", actions.leave, name="leave"),
    path("stand-up/", actions.stand_up, name="stand_up"),
    path("agree/", actions.agree, name="agree"),
    path("start/", actions.start, name="start"),
    path("start-with-bots/", actions.start_with_bots, name="start_with_bots"),
    path("bots/", actions.add_bot, name="add_bot"),
    path("seats/<int:seat_id>/remove/", actions.remove, name="remove"),
    path("say/", actions.say, name="say"),
    path("entropy/", actions.entropy, name="entropy"),
]

app_name = "lobby"
urlpatterns = [
    path("", pages.home, name="home"),
    path("lobby/", pages.lobby, name="lobby"),
    path("new/", doors.new, name="new"),
    path("play/", doors.play, name="play"),
    path("quick-match/", doors.quick_match, name="quick_match"),
    path("room/<slug:code>/", include(in_a_room)),
]
