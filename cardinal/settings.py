"""The one settings file. The environment chooses between the default and the school set-up."""

import os
from hashlib import sha256
from pathlib import Path
from typing import Any

import redis
from csp.constants import NONE, SELF

from cardinal import environment
from cardinal.server import addresses
from games import catalogue

PACKAGE_DIR = Path(__file__).resolve().parent
# The wheel keeps templates and static files inside the package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DATA_DIR = environment.data_folder()
DATABASE_URL = os.environ.get("DATABASE_URL") or None
REDIS_URL = os.environ.get("REDIS_URL") or None
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.flag("CARDINAL_DEBUG")

# Where the server listens, and the address that other devices use for it, if they can reach it.
HOST, PORT = environment.host(), environment.port()
_given_url = environment.public_url()
CERTIFICATE, KEY = environment.certificate_and_key()
SCHEME = "https" if CERTIFICATE else "http"
PUBLIC_URL = _given_url or addresses.on_this_network(HOST, PORT, SCHEME)
ON_THE_INTERNET = bool(_given_url and _given_url.startswith("https://"))
ALLOWED_HOSTS = addresses.allowed_hosts(HOST, _given_url)
CSRF_TRUSTED_ORIGINS = [_given_url] if _given_url else []

# The server believes X-Forwarded-For and X-Forwarded-Proto from these addresses alone.
TRUSTED_PROXIES = os.environ.get("CARDINAL_TRUSTED_PROXIES") or "127.0.0.1,::1"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = ON_THE_INTERNET or bool(CERTIFICATE)
if ON_THE_INTERNET:
    SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers ignore this header over plain HTTP, and complain of it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    # First, so that its `runserver` is the one used.
    "cardinal",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "classroom",
    "games",
    *catalogue.PACKAGES,
    "analytics",
]

MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "cardinal.server.health.health_middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "classroom.middleware.school_middleware",
    "cardinal.server.races.SecondTry",
]

ROOT_URLCONF = "cardinal.urls"
ASGI_APPLICATION = "cardinal.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    [
                        "cardinal.server.templates.UnindentingLoader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

DATABASES: dict[str, Any]
if DATABASE_URL:
    DATABASES = {"default": environment.postgresql(DATABASE_URL)}
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        # Giving up on a reconnection early keeps its back-off short: the next query tries afresh.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 10, "reconnect_timeout": 2},
        **DATABASES["default"].get("OPTIONS", {}),
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "CONN_MAX_AGE": None,
            "NAME": DATA_DIR / "cardinal.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # secure_delete overwrites deleted rows, so an erased child leaves the file too.
                # Without fullfsync, macOS calls a commit done while it is in the drive's cache.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                    "PRAGMA fullfsync=ON"
                ),
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, Any]
# Redis's channels ignore database numbers, so this keeps two schools on one Redis apart.
CHANNEL_PREFIX = sha256(f"channels {SECRET_KEY}".encode()).hexdigest()[:12]
if REDIS_URL:
    # The pub/sub layer, because the queue-based one times out on an idle connection.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                # A connection that died while idle is found out only by using it, so try twice.
                "hosts": [{"address": REDIS_URL, "retry_on_error": [redis.ConnectionError]}],
                "prefix": CHANNEL_PREFIX,
            },
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "games.live.layer.LocalChannelLayer"}}

CELERY_BROKER_URL = REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BEAT_SCHEDULE = {
    "catch up": {"task": "analytics.tasks.catch_up", "schedule": 2.0, "options": {"expires": 10}},
    "exports": {
        "task": "analytics.tasks.make_exports",
        "schedule": 1.0,
        "options": {"expires": 10},
    },
    "sample classes": {
        "task": "analytics.tasks.make_sample_classes",
        "schedule": 1.0,
        "options": {"expires": 10},
    },
    "clear away": {
        "task": "cardinal.tasks.clear_away",
        "schedule": 2.0,
        "options": {"expires": 10},
    },
    "today's levels": {"task": "analytics.tasks.keep_todays_levels", "schedule": 120.0},
    "retention": {"task": "analytics.tasks.apply_retention", "schedule": 3600.0},
    "close abandoned": {"task": "games.tasks.close_abandoned", "schedule": 600.0},
    "heartbeat": {
        "task": "cardinal.tasks.note_that_it_runs",
        "schedule": 60.0,
        "options": {"expires": 60},
    },
    "back up": {"task": "cardinal.tasks.back_up", "schedule": 60.0, "options": {"expires": 60}},
    "tidy up": {"task": "cardinal.tasks.tidy_up", "schedule": 3600.0},
}

# Where games asks what each child needs, without importing analytics.
GAMES_ADVISER = "analytics.advice.Adviser"
BOT_DELAY_SECONDS = environment.seconds("CARDINAL_BOT_DELAY", 1.6)
OFFLINE_COVER_SECONDS = environment.seconds("CARDINAL_OFFLINE_COVER", 45)

AUTH_USER_MODEL = "classroom.Teacher"
LOGIN_URL = "classroom:teacher_sign_in"
PASSWORD_HASHERS = ["classroom.accounts.passwords.BoundedArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "classroom.signing_in.session_store"
# Devices are shared, and many browsers never close, so a sign-in lasts one school day at most.
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
SESSION_COOKIE_AGE = 12 * 3600
# The limit for any request: room for a class list of 5 MB and the form around it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 6 * 1024 * 1024
# So that a class list never touches the disk.
FILE_UPLOAD_MAX_MEMORY_SIZE = DATA_UPLOAD_MAX_MEMORY_SIZE
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
# What the school's computers save a class list in, when it is not Unicode.
CODE_PAGE = environment.code_page()

STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True

_log_details = DEBUG or environment.flag("CARDINAL_LOG_DETAILS")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "console": {
            "()": "logging.Formatter" if _log_details else "cardinal.server.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "console"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "filters": {"once a minute": {"()": "cardinal.server.logs.OnceAMinute"}},
    "loggers": {
        "django": {"level": "ERROR"},
        "celery.beat": {"filters": ["once a minute"]},
        "channels_redis.pubsub": {"filters": ["once a minute"]},
        "psycopg.pool": {"filters": ["once a minute"]},
    },
}
