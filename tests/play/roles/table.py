"""Trying a route, or a room's socket, as every role.

Each feature has a file here with a list named `ROWS`, and a test that gives each row to `check`.
"""

import copy
import json
from collections.abc import Callable
from dataclasses import dataclass

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.play.roles.cast import EVERYONE

# Even a refused visitor may be counted, and be given a session or a guest.
_HARMLESS_WRITES = ("play_tally", "django_session", '"cache"', 'INSERT INTO "accounts_user"')


@dataclass(frozen=True)
class Row:
    route: str  # its name
    allowed: frozenset  # the roles that get their way. All others must be refused
    args: Callable = lambda cast: []
    post: Callable | None = None  # gives the fields. Without it, the request is a GET
    shows: tuple = ()  # the secrets that this page must show to those who may know them
    query: str = ""
    when: str = ""  # a feature's own word for the state of its scene, such as "closed"

    def __str__(self):
        return " ".join(filter(None, ["POST" if self.post else "GET", self.route, self.when]))


def check(cast, row):
    """Each role tries the row on the same scene, since what one does is rolled back."""
    got_in = set()
    for role in sorted(EVERYONE):
        browser, cookies = cast[role], copy.deepcopy(cast[role].cookies)
        path = reverse(row.route, args=row.args(cast)) + row.query
        with transaction.atomic():
            fields = row.post(cast) if row.post else None
            with CaptureQueriesContext(connection) as queries:
                response = browser.post(path, fields) if row.post else browser.get(path)
            writes = _writes(queries)
            transaction.set_rollback(True)
        browser.cookies = cookies
        received = f"{response.headers} {response.getvalue().decode(errors='replace')}"
        assert_secrets_kept(cast, role, received)
        if _is_refusal(response):
            assert not writes, f"{role} was refused, yet changed something"
            continue
        assert response.status_code < 400, f"{role} got {response.status_code}"
        got_in.add(role)
        for name in row.shows:
            text, roles = cast.secrets[name]
            assert role not in roles or text in received, f"{role} was not shown the {name}"
    assert got_in == row.allowed


def enter(live_cast, room, allowed):
    """Every role dials the room, the owner first. Gives the bots who got in, by role."""
    inside = {}
    for role in ["owner", *sorted(EVERYONE - {"owner"})]:
        bot = live_cast[role].dial(room.code)
        bot.until(lambda bot=bot: bot.state or bot.answers.get(None))
        if bot.state:
            inside[role] = bot
    assert inside.keys() == allowed
    return inside


def check_frames(live_cast):
    """No frame that anyone has been sent so far holds a secret that is not theirs."""
    for role in EVERYONE:
        bot = live_cast[role]
        if bot.state:
            bot.send("ping", t=0)
            bot.next_frame("pong")
        frames = json.dumps(bot.frames, ensure_ascii=False, separators=(",", ":"))
        assert_secrets_kept(live_cast, role, frames)


def assert_secrets_kept(cast, role, received):
    for name, (text, roles) in cast.secrets.items():
        assert role in roles or text not in received, f"the {name} reached {role}"


def _is_refusal(response):
    sign_in_pages = (reverse("account_login"), reverse("admin:login"))
    to_sign_in = response.get("Location", "").startswith(sign_in_pages)
    return to_sign_in or response.status_code in (403, 404, 410)


def _writes(queries):
    return [
        sql
        for sql in (query["sql"] for query in queries)
        if sql.startswith(("INSERT", "UPDATE", "DELETE"))
        and not any(harmless in sql[:60] for harmless in _HARMLESS_WRITES)
        and '"last_login"' not in sql
    ]
