"""What the operator sets, read once. Anything unsafe or half-given stops the process with a plain sentence."""

import math
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from urllib.parse import urlsplit

MIN_KEY_LENGTH, MIN_KEY_VARIETY = 50, 5  # as `check --deploy` asks
MIN_TOKEN_LENGTH = 20
_ORIGIN = re.compile(r"https://([a-z0-9]([a-z0-9.-]*[a-z0-9])?)(:[1-9][0-9]{0,4})?")
_MAKE_ONE = "`openssl rand -hex 32` makes one"


@dataclass(frozen=True, repr=False)
class Environment:
    """Each field is the variable of that name in capitals. Empty means unset. docs/settings.md describes them."""

    database_url: str
    redis_url: str
    email_url: str
    durak_data_dir: str
    durak_email_from: str
    durak_metrics_token: str
    durak_proxy_count: str
    durak_rate_limit_factor: str
    durak_secret_key: str
    durak_site_url: str

    @property
    def site_url(self) -> str:
        return self.durak_site_url.lower().rstrip("/").removesuffix(":443")

    @property
    def proxy_count(self) -> int:
        return int(self.durak_proxy_count or 0)

    @property
    def rate_limit_factor(self) -> float:
        return float(self.durak_rate_limit_factor or 1)


NAMES = [field.name.upper() for field in fields(Environment)]


def read(variables: Mapping[str, str]) -> Environment:
    given = Environment(*(variables.get(name, "").strip() for name in NAMES))
    # No sentence quotes a value, which might be a secret.
    faults = [*_misspelt(variables), *_of_services(given), *_of_site(given), *_of_secrets(given), *_of_mail(given)]
    if faults:
        sys.exit("\n".join(["Durak will not start with these settings (see docs/settings.md):", *faults]))
    return given


def _misspelt(variables: Mapping[str, str]) -> Iterator[str]:
    for name in variables:
        if name.startswith("DURAK_") and name not in NAMES:
            for meant in get_close_matches(name, NAMES, n=1, cutoff=0.85):
                yield f"{name} is not a setting. Did you mean {meant}?"


def _of_services(given: Environment) -> Iterator[str]:
    if given.database_url and not given.redis_url:
        yield "DATABASE_URL is set without REDIS_URL. Set both, or neither for the one-process site."
    if given.redis_url and not given.database_url:
        yield "REDIS_URL is set without DATABASE_URL. Set both, or neither for the one-process site."
    if given.database_url and not _is_url(given.database_url, "postgres|postgresql", path="/.+"):
        yield "DATABASE_URL must look like postgres://user:password@host:5432/name."
    if given.redis_url and not _is_url(given.redis_url, "redis|rediss", path=r"(/[0-9]*)?"):
        yield "REDIS_URL must look like redis://host:6379/0."


def _of_site(given: Environment) -> Iterator[str]:
    if given.durak_site_url and not _ORIGIN.fullmatch(given.site_url):
        yield "DURAK_SITE_URL must be https:// and one host name in ASCII with no path, as https://durak.example.org."
    if not re.fullmatch("[0-9]?", given.durak_proxy_count):
        yield "DURAK_PROXY_COUNT must be a whole number from 0 to 9."
    elif given.durak_site_url and not given.proxy_count:
        yield "A public site needs DURAK_PROXY_COUNT, the number of proxies in front of it: 1 with deploy/Caddyfile."
    try:
        usable = 0 < given.rate_limit_factor < math.inf
    except ValueError:
        usable = False
    if not usable:
        yield "DURAK_RATE_LIMIT_FACTOR must be a number above 0."


def _of_secrets(given: Environment) -> Iterator[str]:
    key, token = given.durak_secret_key, given.durak_metrics_token
    if given.durak_site_url and given.database_url and not key:
        yield f"A public site needs DURAK_SECRET_KEY, the same in every process; {_MAKE_ONE}."
    weak = len(key) < MIN_KEY_LENGTH or len(set(key)) < MIN_KEY_VARIETY or key.startswith("django-insecure-")
    if given.durak_site_url and key and weak:
        yield f"DURAK_SECRET_KEY must be at least {MIN_KEY_LENGTH} random characters; {_MAKE_ONE}."
    if token and len(token) < MIN_TOKEN_LENGTH:
        yield f"DURAK_METRICS_TOKEN must be at least {MIN_TOKEN_LENGTH} random characters; {_MAKE_ONE}."


def _of_mail(given: Environment) -> Iterator[str]:
    if not given.email_url:
        if given.durak_email_from:
            yield "DURAK_EMAIL_FROM is set without EMAIL_URL, so no mail could be sent."
    elif not given.durak_site_url:
        yield "EMAIL_URL needs DURAK_SITE_URL, for the links in the mail."
    elif not _is_url(given.email_url, r"smtp|smtp\+tls|smtp\+ssl", path="/?"):
        # The console and file backends would write reset links where logs go.
        yield "EMAIL_URL must look like smtp+tls://user:password@host:587."
    elif (parts := urlsplit(given.email_url)).scheme == "smtp" and parts.password:
        yield "EMAIL_URL would send its password in the clear. Use smtp+tls:// or smtp+ssl://."


def _is_url(url: str, schemes: str, *, path: str) -> bool:
    try:
        parts = urlsplit(url)
        return bool(parts.port != 0 and re.fullmatch(schemes, parts.scheme) and re.fullmatch(path, parts.path))
    except ValueError:
        return False
