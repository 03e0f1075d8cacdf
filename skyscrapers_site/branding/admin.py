from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from play.game import text
from play.game.refusal import Refusal
from play.web import branding
from skyscrapers_site.branding import logos
from skyscrapers_site.branding.models import Page, SiteSettings

_DRAFTS = {"imprint": _("Imprint"), "privacy": _("Privacy")}


class SettingsForm(forms.ModelForm[SiteSettings]):
    new_logo = forms.FileField(
        label=_("Logo"),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=_("A PNG, JPEG, WebP or GIF of up to 2 MB. A square of 512 pixels is best."),
    )
    usual_logo = forms.BooleanField(label=_("Go back to the usual logo"), required=False)
    usual_accent = forms.BooleanField(label=_("Go back to the usual colour"), required=False)

    class Meta:
        widgets = {"accent": forms.ColorInput, "notice": forms.Textarea({"rows": 2, "cols": 80})}

    def clean_name(self) -> str:
        try:
            return text.clean(self.cleaned_data["name"], 40)
        except Refusal:
            raise forms.ValidationError(_("A name needs 1 to 40 visible characters.")) from None

    def clean_new_logo(self) -> bytes:
        upload = self.cleaned_data["new_logo"]
        if upload and upload.size > logos.MAX_BYTES:
            raise forms.ValidationError(_("That file is larger than 2 MB."))
        return logos.from_upload(upload) if upload else b""

    def clean_sign_up(self) -> str:
        choice: str = self.cleaned_data["sign_up"]
        if choice == SiteSettings.SignUp.PROVIDER and not settings.SOCIALACCOUNT_PROVIDERS:
            message = _("This site has no provider. Set SKYSCRAPERS_OIDC_ISSUER first.")
            raise forms.ValidationError(message)
        return choice

    def save(self, commit: bool = True) -> SiteSettings:
        chosen, row = self.cleaned_data, self.instance
        if chosen["new_logo"] or chosen.get("usual_logo"):
            row.logo = chosen["new_logo"]
        row.accent = branding.ACCENT if chosen.get("usual_accent") else row.accent.lower()
        return super().save(commit)


@admin.register(SiteSettings)
class SettingsAdmin(admin.ModelAdmin[SiteSettings]):
    form = SettingsForm
    readonly_fields = ["present_logo"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, *_: Any, **__: Any) -> SiteSettings:
        return SiteSettings.objects.get_or_create()[0]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:branding_sitesettings_change", 1)

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context |= {"title": _("Settings"), "subtitle": None, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kw)

    def get_fields(self, request: HttpRequest, obj: SiteSettings | None = None) -> Any:
        logo = ["present_logo", "usual_logo"] if obj and obj.logo else []
        accent = ["usual_accent"] if obj and obj.accent != branding.ACCENT else []
        return ["name", "new_logo", *logo, "accent", *accent, "notice", "sign_up", "searchable"]

    @admin.display(description=_("Present logo"))
    def present_logo(self, row: SiteSettings) -> str:
        path = branding.current().icon("round-192")
        return format_html('<img src="{}" alt="{}" width="96" height="96">', path, row.name)


@admin.register(Page)
class PageAdmin(admin.ModelAdmin[Page]):
    list_display = ["title", "slug", "published", "position"]

    def view_on_site(self, page: Page) -> str:
        return page.get_absolute_url()

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "text":
            kwargs["widget"] = forms.Textarea({"rows": 24, "cols": 100})
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        draft = request.GET.get("draft", "")
        if draft not in _DRAFTS:
            return {}
        words = render_to_string(f"branding/{draft}.md", {"settings": settings})
        return {"title": _DRAFTS[draft], "slug": draft, "text": words.strip()}
