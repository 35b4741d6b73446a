from django.urls import path
from django.views.generic import TemplateView

from games.learn import views

app_name = "learn"
urlpatterns = [
    path("rules/", TemplateView.as_view(template_name="learn/rules.html"), name="rules"),
    path("learn/", views.index, name="index"),
    path("learn/<slug:slug>/", views.lesson, name="lesson"),
    path("learn/<slug:slug>/move/", views.move, name="move"),
    path("learn/<slug:slug>/hint/<int:version>/", views.hint, name="hint"),
]
