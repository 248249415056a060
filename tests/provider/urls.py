import json

from django.contrib.auth import get_user_model
from django.http import HttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from oauth2_provider.views import AuthorizationView

from tests.provider.validator import CLAIMS

FORM = '<form method="post"><input name="sub" aria-label="Account"><button>Next</button></form>'


@csrf_exempt
def authorize(request):
    """Believes whoever types a name."""
    if request.method == "GET":
        return HttpResponse(FORM)
    request.user, _ = get_user_model().objects.get_or_create(username=request.POST["sub"])
    request.method = "GET"
    return AuthorizationView.as_view()(request)


def set_claims(request, subject):
    CLAIMS[subject] = json.loads(request.body)
    return HttpResponse()


urlpatterns = [
    path("authorize/", authorize),
    path("users/<subject>", set_claims),
    path("", include("oauth2_provider.urls")),
]
