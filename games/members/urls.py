from django.urls import path

from games.members import views

app_name = "members"
urlpatterns = [
    path("accounts/export/", views.export, name="export"),
    path("accounts/delete/", views.delete, name="delete"),
]
