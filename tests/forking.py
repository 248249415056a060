"""`python -m MODULE` in a process of its own, without paying to import the libraries each time.

Each process is forked from one that holds the libraries and nothing else. So it reads its own
environment, loads Cardinal afresh, and shares no state with any other.
"""

import gc
import multiprocessing
import os
import runpy
import sys
import tempfile

from django.conf import settings

# One that is left out is still imported, by each process that needs it.
LIBRARIES = """
    authlib.integrations.requests_client authlib.oidc.core cryptography.x509 joserfc.jwt requests
    celery.app.base celery.app.task celery.fixups.django channels.generic.websocket
    channels.routing charset_normalizer clevercsv django.contrib.auth.hashers
    django.core.handlers.asgi django.core.management.commands.migrate django.db.models
    django.template.defaulttags django.test django.views.generic filelock ftfy msgspec openpyxl
    platformdirs psutil psycopg psycopg_pool pytest redis segno whitenoise.middleware tqdm
    uvicorn uvicorn.protocols.http.httptools_impl
    uvicorn.protocols.websockets.websockets_sansio_impl uvloop xlsxwriter
"""

if sys.platform == "linux":
    _context = multiprocessing.get_context("forkserver")
    _context.set_forkserver_preload(LIBRARIES.split())
else:
    _context = multiprocessing.get_context("spawn")


class Process:
    """As much of `subprocess.Popen` as the tests use. Its output is added to the files named."""

    def __init__(self, command, *, cwd, env, stdout, stderr):
        self._process = _context.Process(target=_run, args=(command, cwd, env, stdout, stderr))
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, "the process did not end"
        return self.poll()


def _run(command, cwd, env, stdout, stderr):
    assert not settings.configured, "one of LIBRARIES reads the settings as it is imported"
    # Otherwise the collector would visit, and so copy, all that the libraries hold.
    gc.freeze()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    tempfile.tempdir = None
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        with path.open("ab") as file:
            os.dup2(file.fileno(), stream.fileno())
        stream.reconfigure(encoding="utf-8", line_buffering=True)
    sys.argv = list(command)
    runpy.run_module(command[0], run_name="__main__", alter_sys=True)
