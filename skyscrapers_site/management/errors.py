"""One line in place of a traceback, for any command that fails because of the database's state."""

import sys
from types import TracebackType

from django import db

from skyscrapers_site.serving import database


def explain_database_errors() -> None:
    """Done for the whole process, since many commands are Django's or a library's."""
    usual = sys.excepthook

    def report(kind: type[BaseException], error: BaseException, at: TracebackType | None) -> None:
        explain = isinstance(error, db.DatabaseError) and "--traceback" not in sys.argv
        if explain and (problem := database.problem()):
            print(problem, file=sys.stderr)
        else:
            usual(kind, error, at)

    sys.excepthook = report
