import pytest

from accounts.registration import register


@pytest.fixture
def password():
    return "six of spades"


@pytest.fixture
def ivan(db, password):
    return register("Иван", password)


@pytest.fixture
def log_in(client, password):
    def post(name="Иван", password=password, client=client, **extra):
        return client.post("/accounts/login/", {"login": name, "password": password}, **extra)

    return post


@pytest.fixture
def sign_up(db, client, password):
    def post(name="Anna", password=password, client=client, **fields):
        return client.post("/accounts/signup/", {"username": name, "password1": password} | fields)

    return post


@pytest.fixture
def mail(db, settings, mailoutbox):
    settings.EMAIL_URL = "memorymail://"
    return mailoutbox
