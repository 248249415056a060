from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from analytics.totals.catch_up import rebuild


class Command(BaseCommand):
    help = "Work out every report again from the log. Safe while the server is running."

    def handle(self, **options: Any) -> None:
        quiet = options["verbosity"] == 0
        with tqdm(desc="Rebuilding reports", unit=" students", disable=quiet) as bar:

            def show(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            rebuild(progress=show)
        if not quiet:
            self.stdout.write("The reports are up to date.")
