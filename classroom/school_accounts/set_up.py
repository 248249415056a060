"""The admin's page. Nothing is saved until the provider has answered, and knows the secret."""

from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from classroom.access import TeacherRequest, admin_required
from classroom.audit.recording import record
from classroom.form_pages import posted
from classroom.models import Action, LinkedAccount, Provider
from classroom.school_accounts import protocol

GOOGLE = "accounts.google.com"


class ProviderForm(forms.ModelForm):  # type: ignore[type-arg]
    client_secret = forms.CharField(
        label=_("Client secret"),
        max_length=500,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    class Meta:
        model = Provider
        fields = ["issuer", "client_id", "client_secret", "domain", "for_children"]
        help_texts = {
            "domain": _("For Google, your school’s domain, such as example.sch.uk."),
            "for_children": _("Each child links their account once, with their card."),
        }

    def __init__(self, request: TeacherRequest, provider: Provider) -> None:
        super().__init__(
            posted(request, "issuer"), instance=provider, initial={"client_secret": ""}
        )
        self.request, self.was = request, provider.issuer
        if provider.client_secret:
            self.fields["client_secret"].required = False
            self.fields["client_secret"].help_text = _(
                "Leave it empty to keep the one that is saved."
            )

    def clean_issuer(self) -> str:
        typed = self.cleaned_data["issuer"].removesuffix("/.well-known/openid-configuration")
        if not protocol.is_private_line(typed):
            raise forms.ValidationError(_("It must be an address that begins with https://."))
        try:
            issuer, self.instance.endpoints = protocol.discover(typed)
        except protocol.ProviderProblem as problem:
            raise forms.ValidationError(str(problem)) from None
        return issuer

    def clean_client_secret(self) -> str:
        typed: str = self.cleaned_data["client_secret"]
        # The saved secret is never sent to another provider.
        if not typed and self.cleaned_data.get("issuer", self.was) != self.was:
            raise forms.ValidationError(_("Give the secret for the new provider."))
        return typed or self.instance.client_secret

    def clean_domain(self) -> str:
        domain: str = self.cleaned_data["domain"].lower().removeprefix("@")
        if not domain and urlsplit(self.cleaned_data.get("issuer", "")).hostname == GOOGLE:
            raise forms.ValidationError(_("Without it, any Google account could be linked."))
        return domain

    def clean(self) -> None:
        if not self.errors:
            trial = Provider(**self.cleaned_data, endpoints=self.instance.endpoints)
            try:
                protocol.check_client(trial, self.request)
            except protocol.ProviderProblem as problem:
                self.add_error("client_secret", str(problem))


@admin_required
def set_up(request: TeacherRequest) -> HttpResponse:
    provider = Provider.objects.first() or Provider(pk=1)
    form = ProviderForm(request, provider)
    if "turn_off" in request.POST:
        Provider.objects.all().delete()
        LinkedAccount.objects.all().delete()
        messages.success(
            request, _("School accounts are turned off. Passwords and cards still work.")
        )
    elif form.is_valid():
        provider.problem = ""
        form.save()
        messages.success(request, _("Saved. Now link your own school account, to try it."))
    else:
        context = {
            "form": form,
            "is_on": bool(form.was),
            "return_address": protocol.return_address(request),
            "is_secure": protocol.is_private_line(protocol.return_address(request)),
        }
        return render(request, "classroom/school_accounts/set_up.html", context)
    record(request.user, Action.Kind.CHANGED_SIGN_IN)
    return redirect("classroom:account" if form.is_bound else "classroom:school")
