"""A pupil meets only the people of their own groups, and only those people meet a pupil."""

from django.db.models import Q, QuerySet

from play.models.groups import Group, Membership, Viewer
from play.models.users import User


def people_met_by(viewer: Viewer) -> QuerySet[User]:
    """Those whose names and times this viewer may be shown. Nobody meets a banned player."""
    fellows = Membership.objects.filter(group__in=Group.objects.of(viewer)).values("user")
    met = Q(pk=viewer.pk or 0) | Q(pk__in=fellows)
    if not getattr(viewer, "is_pupil", False):
        met |= Q(is_pupil=False)
    return User.objects.filter(met, is_active=True)


def may_meet(viewer: Viewer, user: User) -> bool:
    return people_met_by(viewer).filter(pk=user.pk).exists()
