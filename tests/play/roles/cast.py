"""One person of each role, around a class and a club that has nothing to do with it."""

import secrets

from django.contrib.auth import models as auth

from play.models import Group
from play.models.users import User

EVERYONE = frozenset(
    {"anonymous", "guest", "stranger", "member", "pupil", "other_owner", "owner", "curator"}
)
ACCOUNTS = EVERYONE - {"anonymous", "guest"}
MEMBERS = frozenset({"member", "pupil", "owner"})
OWNERS = frozenset({"owner"})
NOBODY = frozenset()
REAL_NAME = "Zenobia Quillfeather"


class Cast:
    """`cast["pupil"]` is that role's browser, and `cast.users["pupil"]` their user.

    A feature's scene adds its own things as attributes, and its own secrets with `keep`.
    """

    def __init__(self, browser_of):
        tag = secrets.token_hex(3)  # a real server's database is shared by many tests
        self.users = {role: User.objects.create_user(f"{role}-{tag}") for role in ACCOUNTS}
        self.users |= {"anonymous": None, "guest": User.objects.create_guest()}
        pupil = self.users["pupil"]
        pupil.is_pupil = pupil.is_private = True
        pupil.save()
        self.users["curator"].groups.add(auth.Group.objects.get(name="Curators"))

        self.group = Group.objects.create(name="Class 7b")
        self.group.memberships.create(user=self.users["owner"], is_owner=True)
        self.group.memberships.create(user=self.users["member"])
        self.group.memberships.create(user=pupil, real_name=REAL_NAME)
        self.other_group = Group.objects.create(name="Chess club")
        self.other_group.memberships.create(user=self.users["other_owner"], is_owner=True)

        self._browsers = {role: browser_of(user) for role, user in self.users.items()}
        self.secrets = {}
        self.keep("real name", REAL_NAME, OWNERS)
        self.keep("pupil's name", pupil.username, MEMBERS)

    def __getitem__(self, role):
        return self._browsers[role]

    def keep(self, name, text, roles):
        """From now on, every check fails if this text reaches anyone but these roles."""
        self.secrets[name] = (text, frozenset(roles))
