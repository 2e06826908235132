"""The real settings, on throw-away data. `TEST_DATABASE=postgresql` starts a PostgreSQL for it."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from tests.support.services import Postgres, is_a_setting

for name in [name for name in os.environ if is_a_setting(name)]:
    del os.environ[name]

_scratch = Path(tempfile.mkdtemp(prefix="rouge-noir-tests-"))
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["ROUGE_NOIR_DATA_DIR"] = str(_scratch)
# Tests play at a machine's pace. Those of fair play turn this on.
os.environ["ROUGE_NOIR_AUTO_HOLD"] = "off"

POSTGRES = None
if os.environ.get("TEST_DATABASE") == "postgresql":
    POSTGRES = Postgres(durable=False)
    atexit.register(POSTGRES.remove)
    os.environ["DATABASE_URL"] = POSTGRES.new_database()

from rouge_noir.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if POSTGRES is None:
    # A file, so that threads contend for it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(_scratch / "test.sqlite3")}  # noqa: F405
