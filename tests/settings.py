"""The real settings, with a throwaway data folder and no slow password hashing."""

import atexit
import os
import shutil
import tempfile

os.environ["DURAK_DATA_DIR"] = tempfile.mkdtemp(prefix="durak-test-")
atexit.register(shutil.rmtree, os.environ["DURAK_DATA_DIR"], ignore_errors=True)

from durak_site.settings import *  # noqa: E402, F403
from durak_site.settings import DATA_DIR, DATABASES, EMBEDDED, STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
# Real servers open the test database too, so on SQLite it is the data folder's own file.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "durak.sqlite3" if EMBEDDED else f"test_durak_{os.getpid()}"}
