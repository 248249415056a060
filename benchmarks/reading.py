"""Timing a teacher's pages, through every middleware. Nothing is cached."""

import time
from statistics import median

READINGS = 7


def read(*addresses: str) -> dict[str, float]:
    """As the school's only teacher. Give a page with any fragments that it loads."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from classroom.models import Teacher

    client = Client(headers={"host": "localhost"})
    client.force_login(Teacher.objects.get())

    def milliseconds() -> float:
        began = time.perf_counter()
        for address in addresses:
            if (status := client.get(address).status_code) != 200:
                raise RuntimeError(f"{address} answered {status}")
        return 1000 * (time.perf_counter() - began)

    with CaptureQueriesContext(connection) as made:
        milliseconds()
    queries = len(made)
    began = time.process_time()
    ms = median(milliseconds() for _ in range(READINGS))
    # On a busy machine this says more than the clock does.
    cpu_ms = 1000 * (time.process_time() - began) / READINGS
    return {"ms": round(ms), "cpu_ms": round(cpu_ms), "queries": queries}


def read_class_report(class_id: int, query: str = "") -> dict[str, float]:
    from django.urls import reverse

    routes = ("analytics:class_report", "analytics:progress")
    return read(*(reverse(route, args=[class_id]) + query for route in routes))
