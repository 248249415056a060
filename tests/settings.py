"""The shipped settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

# DATABASE_URL chooses the suite's database. Nothing else is taken from a real set-up.
for name in list(os.environ):
    if name == "REDIS_URL" or (name.startswith("CARDINAL_") and name != "CARDINAL_CHROMIUM"):
        del os.environ[name]
os.environ["CARDINAL_DATA_DIR"] = tempfile.mkdtemp(prefix="cardinal-tests-")
atexit.register(shutil.rmtree, os.environ["CARDINAL_DATA_DIR"], ignore_errors=True)

from cardinal.settings import *  # noqa: F403
from cardinal.settings import DATA_DIR, DATABASE_URL, DATABASES

if not DATABASE_URL:
    # A file, so that a server in another process can share it.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "cardinal.sqlite3"}
# Or each test client would list every static file as it starts.
WHITENOISE_AUTOREFRESH = True
