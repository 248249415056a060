"""Django OAuth Toolkit as an OpenID Connect provider: `python -m tests.provider PORT SITE`."""

import sys
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from joserfc.jwk import RSAKey

port, site = sys.argv[1:]
settings.configure(
    SECRET_KEY="for tests",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF="tests.provider.urls",
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "oauth2_provider"],
    MIGRATION_MODULES=dict.fromkeys(["auth", "contenttypes", "oauth2_provider"]),
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": "file:provider?mode=memory&cache=shared",
        }
    },
    OAUTH2_PROVIDER={
        "OIDC_ENABLED": True,
        "OIDC_RSA_PRIVATE_KEY": RSAKey.generate_key(2048).as_pem(private=True).decode(),
        "SCOPES": dict.fromkeys(["openid", "email", "profile"], ""),
        "OAUTH2_VALIDATOR_CLASS": "tests.provider.validator.Validator",
    },
)
application = get_wsgi_application()
call_command("migrate", run_syncdb=True, verbosity=0)

from oauth2_provider.models import Application  # noqa: E402

Application.objects.create(
    client_id="cardinal",
    client_secret="a-secret-of-the-school",
    hash_client_secret=False,
    client_type=Application.CLIENT_CONFIDENTIAL,
    authorization_grant_type=Application.GRANT_AUTHORIZATION_CODE,
    algorithm=Application.RS256_ALGORITHM,
    redirect_uris=f"{site}/school-account/return",
    skip_authorization=True,
)


class Server(ThreadingMixIn, WSGIServer):
    """A browser opens connections that it never uses, which would hold up a single thread."""


with make_server("127.0.0.1", int(port), application, Server) as server:
    print("The provider is running", flush=True)
    server.serve_forever()
