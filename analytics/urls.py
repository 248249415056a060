from django.urls import include, path

app_name = "analytics"
urlpatterns = [
    path("", include("analytics.sharing_urls")),
]
