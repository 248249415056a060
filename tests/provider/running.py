"""A real OpenID Connect provider on loopback, which knows one school."""

import httpx

from tests.harness.services import free_port
from tests.server import Running


class Provider(Running):
    module = "tests.provider"
    client_secret = "a-secret-of-the-school"

    def __init__(self, site):
        port = free_port()
        self.issuer = f"http://127.0.0.1:{port}"
        super().__init__(port, site)

    def form(self, **changes):
        """What an admin types."""
        client = {
            "issuer": self.issuer,
            "client_id": "cardinal",
            "client_secret": self.client_secret,
        }
        return client | {"domain": "school.test", "for_children": "on"} | changes

    def has_account(self, subject, **claims):
        claims = {"email": f"{subject}@school.test", "hd": "school.test", **claims}
        httpx.put(f"{self.issuer}/users/{subject}", json=claims, trust_env=False, verify=False)
