"""Reads the environment for the settings file. A bad value is named in one line."""

import codecs
import math
import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

MIN_KEY_LENGTH = 50


def use_only(folder: str) -> None:
    """Keep this process away from any real school that the environment names."""
    ours = (f"CARDINAL_{name}" for name in ("PUBLIC_URL", "SECRET_KEY", "CERTIFICATE", "KEY"))
    for name in ("DATABASE_URL", "REDIS_URL", *ours):
        os.environ.pop(name, None)
    os.environ["CARDINAL_DATA_DIR"] = folder


def flag(name: str) -> bool:
    return os.environ.get(name, "").lower() in ("1", "true", "yes", "on")


def seconds(name: str, default: float) -> float:
    try:
        value = float(os.environ.get(name) or default)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ImproperlyConfigured(f"{name} must be a number of seconds.")
    return value


def host() -> str:
    return os.environ.get("CARDINAL_HOST") or "127.0.0.1"


def port() -> int:
    text = os.environ.get("CARDINAL_PORT") or "8000"
    if not text.isdecimal() or int(text) > 65535:
        raise ImproperlyConfigured(f"The port must be a number up to 65535, not {text}.")
    return int(text)


def code_page() -> str:
    name = os.environ.get("CARDINAL_CODE_PAGE") or "cp1252"
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise ImproperlyConfigured(
            f"CARDINAL_CODE_PAGE must be an encoding, such as cp1250, not {name}."
        ) from None


def public_url() -> str | None:
    url = os.environ.get("CARDINAL_PUBLIC_URL", "").strip().rstrip("/").lower()
    if not url:
        return None
    try:
        parts = urlsplit(url)
        is_origin = url == f"{parts.scheme}://{parts.netloc}" and "@" not in url
        if is_origin and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured(
        "CARDINAL_PUBLIC_URL must look like https://cardinal.example.org, with no path."
    )


def certificate_and_key() -> tuple[str, str]:
    """Their paths, or two empty strings. The key may be in the certificate's own file."""
    certificate, key = (os.environ.get(f"CARDINAL_{name}", "") for name in ("CERTIFICATE", "KEY"))
    if key and not certificate:
        raise ImproperlyConfigured("A key needs its certificate: add --certificate FILE.")
    if certificate and (public_url() or "").startswith("http://"):
        raise ImproperlyConfigured(
            "With a certificate, CARDINAL_PUBLIC_URL must begin with https://."
        )
    return certificate, key or certificate


def postgresql(url: str) -> dict[str, Any]:
    try:
        database = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql" or not database["NAME"]:
        # The value itself may hold a password, so it is not repeated.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host:5432/database. "
            "Leave it unset to use SQLite."
        )
    return database


def data_folder() -> Path:
    chosen = os.environ.get("CARDINAL_DATA_DIR")
    folder = Path(chosen or platformdirs.user_data_dir("cardinal", appauthor=False))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from None
    return folder


def unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder}: {error.strerror}. "
        "Set CARDINAL_DATA_DIR to a folder that you can write to."
    )


def secret_key(folder: Path) -> str:
    if key := os.environ.get("CARDINAL_SECRET_KEY"):
        if len(key) < MIN_KEY_LENGTH:
            raise ImproperlyConfigured(
                f"CARDINAL_SECRET_KEY must be at least {MIN_KEY_LENGTH} characters long."
            )
        return key
    file = folder / "secret-key"
    try:
        # Processes that start together must agree on one key, and none may read half of it.
        with FileLock(folder / "secret-key.lock"):
            if not file.exists() or not file.stat().st_size:
                _write_privately(file, secrets.token_urlsafe(MIN_KEY_LENGTH))
        return file.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise unwritable(folder, error) from None


def _write_privately(file: Path, text: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(file)
