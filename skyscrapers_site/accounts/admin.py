"""Users in the admin. Moderators rename and ban, and only an administrator does the rest."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.forms import BaseUserCreationForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from puzzles.admin.merging import MergingForm
from puzzles.web import public_url
from skyscrapers_site.accounts import moderation
from skyscrapers_site.accounts.deletion import delete_user, groups_lost_with
from skyscrapers_site.accounts.forms import NicknameField
from skyscrapers_site.accounts.models import User


def _actor(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


class UserForm(MergingForm, forms.ModelForm[User]):
    banned = forms.BooleanField(
        label=_("Banned"),
        required=False,
        help_text=_("Signs them out everywhere and takes them off the leaderboards."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["banned"] = not self.instance.is_active
        if "nickname" in self.fields:
            self.fields["nickname"] = NicknameField(label=_("Nickname"))


class NewUserForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username",)


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    change_form_template = "curating/change_form.html"
    list_display = ("name", "is_guest", "in_good_standing", "member_of", "date_joined")
    list_filter = ("is_guest", "is_active", "is_superuser", "groups")
    search_fields = ("username", "nickname")
    ordering = ("-pk",)
    show_full_result_count = False
    readonly_fields = ("date_joined", "last_login")
    actions = ("ban", "lift_ban", "make_reset_link")

    @admin.display(description=_("name"))
    def name(self, user: User) -> str:
        return user.display_name

    @admin.display(description=_("not banned"), boolean=True, ordering="is_active")
    def in_good_standing(self, user: User) -> bool:
        return user.is_active

    @admin.display(description=_("groups"))
    def member_of(self, user: User) -> str:
        return ", ".join(group.name for group in user.groups.all())

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    # Who may do what. Django's own add, change and delete permissions count for nothing here,
    # since whoever can change a user's groups can have any right.

    def has_view_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return self.has_change_permission(request) or super().has_view_permission(request, obj)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return moderation.may_moderate(_actor(request), obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser and not (obj and obj.has_rights)

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def get_form(
        self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        return super().get_form(
            request, obj, change, form=UserForm if obj else NewUserForm, **kwargs
        )

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        if obj is None:
            return ["username", "password1", "password2", "groups"]
        fields = ["nickname" if obj.is_guest else "username"]
        if obj != request.user and self.has_change_permission(request, obj):
            fields.append("banned")
            if request.user.is_superuser and not obj.is_guest:
                fields += ["groups", "is_superuser"]
        return [*fields, *self.readonly_fields]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        hint = _("A group gives its rights, and opens the puzzles that are kept for it.")
        widget = forms.CheckboxSelectMultiple()
        return db_field.formfield(**kwargs, widget=widget, help_text=hint)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any column, so a password's hash could be read letter by letter.
        return lookup.partition("__")[0] in self.list_filter

    # Changes

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            obj.save()
            return
        if "is_superuser" in form.changed_data:
            obj.is_staff = obj.is_superuser
        if "banned" in _changed_fields(form, self.get_fields(request, obj)):
            moderation.set_banned(obj, form.cleaned_data["banned"])
        obj.save(update_fields=["username", "nickname", "is_staff", "is_superuser"])

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        if add:
            return f"Added. Groups: {_as_text(form.cleaned_data['groups'])}."
        old, new = form.initial, form.cleaned_data
        changes = [
            f"{form[name].label}: {_as_text(old[name])} → {_as_text(new[name])}."
            for name in _changed_fields(form, self.get_fields(request, form.instance))
        ]
        return " ".join(changes)

    @admin.action(description=_("Ban selected players"), permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_banned(request, users, True)

    @admin.action(description=_("Lift the ban on selected players"), permissions=["change"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_banned(request, users, False)

    def _set_banned(self, request: HttpRequest, users: QuerySet[User], banned: bool) -> None:
        done = _("%(name)s is banned.") if banned else _("%(name)s is no longer banned.")
        for user in users.filter(is_active=banned):
            if user == request.user or not self.has_change_permission(request, user):
                messages.error(request, _("You may not do that to %(name)s.") % {"name": user})
                continue
            moderation.set_banned(user, banned)
            self.log_change(request, user, f"Banned: {not banned} → {banned}.")
            messages.success(request, done % {"name": user})

    @admin.action(description=_("Make a link that resets the password"), permissions=["reset"])
    def make_reset_link(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if user.is_guest:
                messages.error(request, _("%(name)s is a guest.") % {"name": user})
                continue
            link = public_url(request, moderation.reset_path(user))
            text = _("Give %(name)s this link. It works once, for three days:") % {"name": user}
            self.log_change(request, user, "Made a link that resets the password.")
            messages.success(request, format_html("{} <code>{}</code>", text, link))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        refused = {str(_("staff"))} if any(user.has_rights for user in objs) else set()
        lost = [
            _("The group %(name)s, with its pupils") % {"name": group}
            for user in objs
            for group in groups_lost_with(user)
        ]
        return [*map(str, objs), *lost], {_("users"): len(objs)}, refused, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_user(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_user(user)


def _changed_fields(form: UserForm, shown: list[str]) -> list[str]:
    """Ignore fields that the page left out, since a declared one would look as if unticked."""
    return [name for name in form.changed_data if name in shown]


def _as_text(value: Any) -> str:
    return f"[{', '.join(map(str, value))}]" if isinstance(value, list | QuerySet) else str(value)


def _unregister_allauth_models() -> None:
    """The provider is set by environment variables, and only its owner may change an address."""
    import allauth.account.admin
    import allauth.socialaccount.admin  # noqa: F401

    admin.site.unregister([EmailAddress, SocialAccount, SocialApp, SocialToken])


_unregister_allauth_models()
