"""English, and each language that has a file in frontend/locale."""

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

from rouge_noir.settings.security import HTTPS
from rouge_noir.settings.site import FRONTEND_DIR, STATIC_ROOT


def _own_name(code: str) -> str:
    name = str(LANG_INFO.get(code, {}).get("name_local", code))
    return name[0].upper() + name[1:]


LANGUAGE_CODE = "en-gb"
_TRANSLATED = sorted(to_language(path.stem) for path in FRONTEND_DIR.glob("locale/*.po"))
LANGUAGES = [(LANGUAGE_CODE, "English"), *((code, _own_name(code)) for code in _TRANSLATED)]
# The server compiles the catalogues when it collects a release's static files.
LOCALE_PATHS = [STATIC_ROOT / "locale"]

LANGUAGE_COOKIE_NAME = "rouge_noir_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = HTTPS
