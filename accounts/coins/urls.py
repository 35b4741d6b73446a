from django.urls import path

from accounts.coins import views

app_name = "coins"
urlpatterns = [
    path("wallet/", views.wallet, name="wallet"),
    path("wallet/top-up/", views.top_up, name="top_up"),
]
