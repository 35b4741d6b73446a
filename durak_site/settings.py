"""One set of settings for both ways of running: embedded, or on PostgreSQL and Redis."""

import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from celery.schedules import crontab
from platformdirs import user_data_path

from accounts import rates
from durak_site import environment
from durak_site.secret import stored_secret

django_stubs_ext.monkeypatch()  # lets Django's classes take type parameters
given = environment.read(os.environ)

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(given.durak_data_dir or user_data_path("durak")).expanduser().resolve()
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = given.durak_secret_key or stored_secret(DATA_DIR / "secret-key")
except OSError as error:
    sys.exit(f"Durak cannot keep its data in {DATA_DIR}: {error.strerror}. Set DURAK_DATA_DIR to another folder.")

DATABASE_URL = given.database_url
REDIS_URL = given.redis_url
EMBEDDED = not DATABASE_URL

# Security

DEBUG = False
SITE_URL = given.site_url  # set on a public site, and then always https
ALLOWED_HOSTS = [str(urlsplit(SITE_URL).hostname)] if SITE_URL else [".localhost", "127.0.0.1", "[::1]"]
NETWORK_URL = ""  # `serve` sets it when it listens beyond loopback
ALLAUTH_TRUSTED_PROXY_COUNT = given.proxy_count
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if SITE_URL else None
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = bool(SITE_URL)
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SITE_URL else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024  # deploy/Caddyfile refuses the same sooner
DATA_UPLOAD_MAX_NUMBER_FILES = 0
METRICS_TOKEN = given.durak_metrics_token
# Browsers ignore this header on plain HTTP and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# The site

INSTALLED_APPS = [
    "accounts",
    "accounts.coins",
    "games",
    "games.history",
    "games.learn",
    "games.live",
    "games.lobby",
    "games.members",
    "games.moderation",
    "games.ops",
    "games.table",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "template_partials",
    "django.contrib.admin.apps.SimpleAdminConfig",  # the panel registers no models
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "durak_site.staticfiles.Config",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.StandingMiddleware",
    "accounts.middleware.DenialMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "durak_site.middleware.in_one_thread",
]
ROOT_URLCONF = "durak_site.urls"
ASGI_APPLICATION = "durak_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.lobby.context.my_room",
                "games.moderation.switches.site_notice",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "durak_site.storage.StaticFiles"}}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

# Accounts

AUTH_USER_MODEL = "accounts.User"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600  # it is a guest's only key
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
RATE_LIMIT_FACTOR = given.rate_limit_factor
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {"login": "accounts.forms.LoginForm", "signup": "accounts.forms.SignupForm"}
ACCOUNT_RATE_LIMITS = rates.for_allauth(RATE_LIMIT_FACTOR)
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # a guest is logged in, and may still sign up or log in
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_TOLERANCE = 1
PASSWORD_RESET_TIMEOUT = 24 * 3600

EMAIL_URL = given.email_url
if EMAIL_URL:
    globals().update(environ.Env.email_url_config(EMAIL_URL))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = given.durak_email_from or f"durak@{urlsplit(SITE_URL).hostname or 'localhost'}"

# Database, cache, channel layer and broker

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if EMBEDDED:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "durak.sqlite3",
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"},
        }
    }
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            # The process joins its one group once, so the membership must outlast it.
            "CONFIG": {"capacity": 10_000, "group_expiry": 10**10, "expiry": 10**10},
        }
    }
    CELERY_BROKER_URL = "memory://localhost"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
    CELERY_WORKER_TIMER_PRECISION = 0.05
else:
    DATABASES = {"default": environ.Env.db_url_config(DATABASE_URL)}
    # A host that vanishes sends no reset, and TCP alone would wait for it for hours.
    _PATIENCE = {"connect_timeout": 3, "keepalives_idle": 5, "keepalives_interval": 2, "tcp_user_timeout": 10_000}
    DATABASES["default"]["OPTIONS"] = _PATIENCE | DATABASES["default"].get("OPTIONS", {})
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    # Set by asgi.py: a web process has a thread for each request, while a worker keeps one connection.
    if os.environ.get("DURAK_WEB_PROCESS"):
        DATABASES["default"]["OPTIONS"]["pool"] = {"min_size": 2, "max_size": 16, "timeout": 3, "reconnect_timeout": 2}
    else:
        DATABASES["default"]["CONN_MAX_AGE"] = None
    CACHES = {"default": {"BACKEND": "accounts.standby.StandbyCache", "LOCATION": REDIS_URL}}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                "hosts": [{"address": REDIS_URL, "max_connections": 1000}],
                # Pub/sub ignores Redis's database number, so keep sites that share a server apart by name.
                "prefix": f"durak{urlsplit(REDIS_URL).path}",
            },
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    # A sender fails at once instead of holding a thread: the sweep covers a lost task.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 2}
    CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
    CELERY_WORKER_CONSUMER = "durak_site.broker:EagerConsumer"

# Celery. The queues are clocks, bots and reviews, so that a search never delays a clock; chores share reviews.

CELERY_TASK_DEFAULT_QUEUE = "reviews"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    queue: {"routing_key": queue} for queue in ("clocks", "bots", "reviews")
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "clear-deserted-rooms": {
        "task": "games.lobby.tasks.clear_deserted_rooms",
        "schedule": 15,
        "options": {"queue": "clocks", "expires": 15},
    },
    # By the clock, because an interval starts again whenever beat does.
    "audit-coins": {"task": "games.members.tasks.audit_coins", "schedule": crontab(minute="7")},
    "remove-idle-guests": {"task": "games.members.tasks.remove_idle_guests", "schedule": crontab(minute="37")},
    "prune": {"task": "games.ops.tasks.prune", "schedule": crontab(minute="22")},
    "examine-ended-games": {
        "task": "games.moderation.tasks.examine_ended_games",
        "schedule": 10,
        "options": {"expires": 60},
    },
    "forget-old-cases": {"task": "games.moderation.tasks.forget_old", "schedule": crontab(minute="22")},
    "sweep-clocks": {
        "task": "games.table.tasks.sweep_clocks",
        "schedule": 1,
        "options": {"queue": "clocks", "expires": 2},
    },
    "close-abandoned": {
        "task": "games.table.tasks.close_abandoned",
        "schedule": 10,
        "options": {"queue": "clocks", "expires": 10},
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"class": "games.ops.logs.Discreet", "format": "{asctime} {levelname} {name} {message}", "style": "{"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "durak_site": {"level": "INFO"}},
}
