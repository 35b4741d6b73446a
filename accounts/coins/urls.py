from django.urls import URLPattern

app_name = "coins"
urlpatterns: list[URLPattern] = []
