import os
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import runserver
from django.utils import autoreload

from cardinal.backups import schema
from cardinal.cli import greeting
from cardinal.server import locks, web


class Command(runserver.Command):
    help = "Run Cardinal's own server, sockets and timers included, and restart it on each edit."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        try:
            if not options["skip_checks"]:
                self.check()
            self.check_migrations()
            with web.listen(self.addr, int(self.port)) as listener, locks.serving():
                host, port = listener.getsockname()[:2]
                link = [] if schema.pending() else greeting.first_run(host, port)
                web.run(listener, [greeting.running(host, port), *link])
        except CommandError as error:
            self.stderr.write(str(error))
            # This is the reloader's thread, which `sys.exit` would leave waiting.
            os._exit(1)
