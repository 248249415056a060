import tempfile
from pathlib import Path

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from cardinal.backups import safety_copies
from classroom.access import TeacherRequest, admin_required
from classroom.audit.recording import record
from classroom.form_pages import posted
from classroom.models import Action, School


class FolderForm(forms.Form):
    folder = forms.CharField(
        label=_("Folder for nightly backups"),
        help_text=_("On the computer that runs Cardinal. Leave it empty to make none."),
        max_length=500,
        required=False,
    )

    def clean_folder(self) -> str:
        # Windows' "Copy as path" adds quotation marks.
        typed = self.cleaned_data["folder"].strip('"')
        if not typed:
            return ""
        folder = Path(typed)
        if not folder.is_absolute():
            raise forms.ValidationError(
                _("Give its whole path, such as %s.") % safety_copies.folder()
            )
        if folder.resolve().is_relative_to(settings.ASSETS_DIR / "static"):
            raise forms.ValidationError(_("Anyone could download a backup from there."))
        try:
            with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
                trial.write(b"ok")
        except OSError as error:
            refusal = _("Cardinal cannot write there: %s.") % error.strerror
            raise forms.ValidationError(refusal) from None
        return str(folder)


@admin_required
def backups(request: TeacherRequest) -> HttpResponse:
    school = School.load()
    usual = school.backup_folder or safety_copies.folder()
    form = FolderForm(posted(request, "folder"), initial={"folder": usual})
    if not form.is_valid():
        return render(request, "cardinal/backups.html", {"form": form})
    folder = form.cleaned_data["folder"]
    School.objects.update_or_create(pk=school.pk, defaults={"backup_folder": folder})
    record(request.user, Action.Kind.CHANGED_BACKUPS)
    messages.success(
        request, _("Nightly backups are on.") if folder else _("Nightly backups are off.")
    )
    return redirect("classroom:school")
