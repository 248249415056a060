from django.urls import include, path

from cardinal.upkeep import views as upkeep

urlpatterns = [
    path("school/", include(([path("backups", upkeep.backups, name="backups")], "upkeep"))),
    path("", include("classroom.urls")),
    path("", include("games.urls")),
    path("", include("analytics.urls")),
]
