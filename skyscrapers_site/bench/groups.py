"""The ready-made groups. `migrate` makes them, and restores any right that one has lost."""

from typing import Any

from django.apps import apps as installed
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions

_CURATED = ("puzzle", "collection", "accessrule", "daily", "job")

GROUPS = {
    "Curators": [
        f"puzzles.{action}_{model}"
        for model in _CURATED
        for action in ("view", "add", "change", "delete")
    ],
    "Moderators": ["accounts.moderate_user", "play.moderate_solve", "play.close_room"],
}


def make_groups(*, using: str, apps: Apps = installed, **_: Any) -> None:
    try:
        group, permission = apps.get_model("auth.Group"), apps.get_model("auth.Permission")
    except LookupError:  # migrated backwards, or only in part
        return
    for name, rights in GROUPS.items():
        members_may = group.objects.using(using).get_or_create(name=name)[0].permissions
        for label, codename in (right.split(".") for right in rights):
            found = permission.objects.using(using).filter(
                content_type__app_label=label, codename=codename
            )
            if not found:  # Django has not yet created this app's permissions
                create_permissions(installed.get_app_config(label), 0, using=using, apps=apps)
            members_may.add(*found.all())
