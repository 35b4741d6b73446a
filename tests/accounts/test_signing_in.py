import pytest
from django.core.management import call_command
from django.test import Client

from accounts.coins import ledger
from accounts.denial import Denied
from accounts.models import User
from accounts.registration import admitting, register, rename
from tests.rig.racing import race
from tests.rig.visitors import who


def test_a_name_and_a_password_make_an_account_with_a_thousand_coins(client, sign_up):
    assert sign_up("  Anna   K ").url == "/"
    assert (who(client).username, who(client).is_guest, ledger.balance(who(client))) == ("Anna K", False, 1000)


@pytest.mark.parametrize(
    ("name", "secret", "error"),
    [
        ("иван", "six of spades", "is taken"),
        ("И_В_А_Н", "six of spades", "is taken"),
        ("Admin", "six of spades", "looks like staff"),
        ("a\0b", "six of spades", "Null characters"),
        ("x" * 5000, "six of spades", "at most 20"),
        ("Anna", "short", "too short"),
        ("Anna", "password1", "too common"),
        ("Annabella", "annabella", "too similar"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_bad_sign_up_says_why_and_makes_nobody(ivan, sign_up, name, secret, error):
    assert error in sign_up(name, secret).text
    assert list(User.objects.all()) == [ivan]


@pytest.mark.django_db(transaction=True)
def test_of_two_look_alikes_signing_up_at_once_one_is_refused():
    results = race(lambda: register("Olga", None), lambda: register("0lga", None))
    assert {type(result) for result in results} == {User, Denied}


@pytest.mark.parametrize("typed", ["Иван", "иван", "  ИВАН\t"])
def test_login_ignores_case_and_stray_spaces(client, ivan, log_in, typed):
    log_in(typed)
    assert who(client) == ivan


@pytest.mark.parametrize(("name", "secret"), [("Иван", "wrong"), ("Nobody", "six of spades"), ("...", "x")])
def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(client, ivan, log_in, name, secret):
    assert "That name and password do not match." in log_in(name, secret).text
    assert who(client) is None


@pytest.mark.parametrize(("wanted", "reached"), [("/wallet/", "/wallet/"), ("https://elsewhere.test/", "/")])
def test_login_leads_on_only_within_the_site(client, ivan, log_in, wanted, reached):
    assert log_in(query_params={"next": wanted}).url == reached
    assert client.get("/accounts/login/", {"next": wanted}).url == reached


def test_login_never_leads_elsewhere_even_when_any_host_is_allowed(settings, ivan, log_in):
    settings.ALLOWED_HOSTS = ["*"]
    assert log_in(query_params={"next": "https://elsewhere.test/"}).url == "/"


def test_only_a_post_logs_out(client, ivan, log_in):
    log_in()
    client.get("/accounts/logout/")
    assert who(client) == ivan
    client.post("/accounts/logout/")
    assert who(client) is None


def test_changing_the_password_keeps_this_device_and_logs_out_the_others(client, ivan, log_in, password):
    phone = Client()
    log_in()
    log_in(client=phone)
    change = {"oldpassword": "wrong", "password1": "ace of hearts", "password2": "ace of hearts"}
    assert client.post("/accounts/password/change/", change).status_code == 200
    assert who(phone) == ivan
    client.post("/accounts/password/change/", change | {"oldpassword": password})
    assert (who(client), who(phone)) == (ivan, None)
    log_in(password="ace of hearts", client=phone)
    assert who(phone) == ivan


def test_the_operator_may_be_called_admin_and_gets_coins_at_first_login(db, client, log_in, password, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", password)
    call_command("createsuperuser", "--no-input", "--username=admin", "--email=", verbosity=0)
    log_in("ADMIN")
    assert ledger.balance(who(client)) == 1000


def test_a_renamed_player_logs_in_by_the_new_name_and_frees_the_old(client, ivan, log_in):
    rename(ivan, "Ваня")
    log_in("ваня")
    assert who(client) == ivan
    with pytest.raises(Denied, match="is taken"):
        rename(register("Иван", None), "ВАНЯ")


def test_a_receiver_can_pause_sign_ups(client, sign_up):
    def pause(**kwargs):
        raise Denied("Sign-ups are paused.")

    admitting.connect(pause)
    try:
        assert "Sign-ups are paused." in client.get("/accounts/signup/").text
        sign_up()
    finally:
        admitting.disconnect(pause)
    assert not User.objects.exists()
