"""Django's sessions in the database, with a cheaper read, and no write that changes nothing."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from puzzles.models.prepared import prepared


class SessionStore(db.SessionStore):  # Stored sessions are signed with this name.
    _saved: tuple[str | None, bytes] | None = None

    def save(self, must_create: bool = False) -> None:
        """The middleware saves a session again, even if the view has just done so."""
        if must_create or self._saved != self._contents():
            super().save(must_create)
            self._saved = self._contents()

    def _contents(self) -> tuple[str | None, bytes]:
        return self.session_key, self.serializer().dumps(dict(self.items()))

    def _get_session_from_db(self) -> Session | None:
        for session in _unexpired(self.session_key or "", timezone.now()):
            return session
        self._session_key = None
        return None


@prepared
def _unexpired(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)
