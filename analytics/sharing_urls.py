"""Routes that take the reports beyond the teacher's screen, and the sample class."""

from django.urls import path

from analytics.sample import views as sample

urlpatterns = [
    path("sample-class", sample.add_sample_class, name="add_sample_class"),
    path("classes/<int:class_id>/sample", sample.sample_class, name="sample_class"),
]
