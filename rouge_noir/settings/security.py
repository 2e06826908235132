"""The site's address, and all that follows from it being https or not."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from rouge_noir.settings import environment

_SHORTEST_KEY = 50
_SHORTEST_TOKEN = 16
_FEWEST_DIFFERENT_CHARACTERS = 5


def _site_url() -> tuple[str, str]:
    """The origin as a browser would send it, and the host name."""
    parts = environment.url("ROUGE_NOIR_URL", "https", "http")
    if parts is None:
        return "", ""
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise ImproperlyConfigured(
            "ROUGE_NOIR_URL must be a scheme and a host with no path, as in https://example.org."
        )
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    usual_port = parts.port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}" + ("" if usual_port else f":{parts.port}"), host


def _stored_key(path: Path) -> str:
    try:
        if not path.exists():
            _create_once(path, secrets.token_urlsafe(48))
        return path.read_text(encoding="utf-8-sig").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep the secret key in {path} ({error.strerror}). Check ROUGE_NOIR_DATA_DIR."
        ) from None


def _create_once(path: Path, content: str) -> None:
    """Of processes that start together one wins, and none reads a half-written file."""
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    draft = Path(name)
    with os.fdopen(descriptor, "w") as file:
        file.write(content)
        file.flush()
        os.fsync(descriptor)
    try:
        path.hardlink_to(draft)
    except FileExistsError:
        pass
    except OSError:  # a file system without hard links
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _secret_key() -> str:
    path = environment.data_directory() / "secret-key"
    given = environment.text("ROUGE_NOIR_SECRET_KEY")
    key = given or _stored_key(path)
    if len(key) < _SHORTEST_KEY or len(set(key)) < _FEWEST_DIFFERENT_CHARACTERS:
        raise ImproperlyConfigured(
            f"{'ROUGE_NOIR_SECRET_KEY' if given else path} must hold at least {_SHORTEST_KEY} "
            "random characters. Remove it, and a key is made for you."
        )
    return key


SITE_URL, _HOST = _site_url()
HTTPS = SITE_URL.startswith("https:")
SECRET_KEY = _secret_key()

DEBUG = environment.switch("ROUGE_NOIR_DEBUG", False)
if DEBUG and HTTPS:
    raise ImproperlyConfigured("ROUGE_NOIR_DEBUG would show secret deals on a public https site.")

# A club on a LAN is reached under whatever name its router gives it.
ALLOWED_HOSTS = [_HOST, "localhost", "127.0.0.1", "[::1]"] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "rouge_noir.middleware.csrf_failure"

TRUSTED_PROXIES = environment.number("ROUGE_NOIR_PROXIES", int(HTTPS), least=0)
if HTTPS and not TRUSTED_PROXIES:
    raise ImproperlyConfigured(
        "An https ROUGE_NOIR_URL needs a proxy that ends TLS, so ROUGE_NOIR_PROXIES cannot be 0."
    )

SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TRUSTED_PROXIES else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
# Browsers ignore this header over plain HTTP, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

METRICS_TOKEN = environment.text("ROUGE_NOIR_METRICS_TOKEN")
if 0 < len(METRICS_TOKEN) < _SHORTEST_TOKEN:
    raise ImproperlyConfigured(
        f"ROUGE_NOIR_METRICS_TOKEN must hold at least {_SHORTEST_TOKEN} characters."
    )

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
