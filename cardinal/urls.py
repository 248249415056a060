from django.urls import include, path

from cardinal.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("classroom.urls")),
    path("", include("games.urls")),
    path("", include("analytics.urls")),
]
