"""What lessons, reviews and the editor share: engine work for a page, done in another process."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from play import limits
from play.web import guests
from puzzles.engine.i18n import joined
from puzzles.workers import pool

P = ParamSpec("P")
T = TypeVar("T")

BUSY_RETRY = 2

_lock = threading.Lock()
_under_way: dict[str, Future[Any]] = {}


def run_shared_job(request: HttpRequest, key: str, work: Callable[[], T]) -> T:
    """A class opens the same page together, so all who ask under one key share one job."""
    if key not in _under_way:
        limits.ENGINE_JOBS.spend(request.user.pk, guests.address_of(request))
    with _lock:
        future: Future[T] = _under_way.get(key) or pool.PAGES.submit(work)
        _under_way[key] = future
    try:
        return wait_for(future)
    finally:
        with _lock:
            _under_way.pop(key, None)


def wait_for(job: Future[T]) -> T:
    if not connection.in_atomic_block:
        # Return it to the database pool, which waiting requests would otherwise use up.
        connection.close()
    return job.result()


def json_view(
    view: Callable[Concatenate[HttpRequest, P], object],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Answer with the view's result as JSON, or with a `message` if the engine is unavailable."""

    @wraps(view)
    def answer(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return _json(view(request, *args, **kwargs))
        except pool.BusyError:
            return _later(_("The engine is busy. Try again in a moment."), 503, BUSY_RETRY)
        except limits.LimitError as error:
            return _later(
                joined([str(error), _("Try again in a few minutes.")]), 429, error.retry_after
            )

    return answer


def _json(data: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(data), "application/json", status)


def _later(message: str, status: int, seconds: int) -> HttpResponse:
    response = _json({"message": message}, status)
    response["Retry-After"] = seconds
    return response
