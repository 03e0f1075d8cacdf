"""What a supervisor or a monitor asks: `/healthz`, `/readyz` and `/metrics`."""

import time
from collections.abc import Callable
from functools import lru_cache

from django import db
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from play.live import metrics
from play.live.service import service
from play.models import RateCount

View = Callable[[HttpRequest], HttpResponse]


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with db.connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except db.Error:
        return _text_response("the database does not answer", 503)
    return _text_response("ok")


def readyz(request: HttpRequest) -> HttpResponse:
    """Whether to send this process more players. Redis is not needed for that."""
    if service.draining:
        return _text_response("shutting down", 503)
    if not service.hub.storage_ok or not _can_write(int(time.monotonic())):
        return _text_response("the database stores nothing", 503)
    return _text_response("ok")


@lru_cache(maxsize=1)
def _can_write(_second: int) -> bool:
    """Only a write shows a full disk or a read-only database. Anyone may ask, so it is rationed."""
    try:
        row = RateCount("readyz", expires_at=timezone.now())
        RateCount.objects.bulk_create(
            [row], update_conflicts=True, update_fields=["expires_at"], unique_fields=["key"]
        )
    except db.Error:
        db.connection.close()
        return False
    return True


def show_metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        return _text_response("not found", 404)
    metrics.count_stock()
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)


PROBES: dict[str, View] = {"/healthz": healthz, "/readyz": readyz, "/metrics": show_metrics}


def answer_probes(get_response: View) -> View:
    """Answer ahead of the HTTPS redirect and the host check, which a probe would not pass."""
    return lambda request: PROBES.get(request.path, get_response)(request)


def _text_response(text: str, status: int = 200) -> HttpResponse:
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(f"{text}\n", "text/plain", status, headers=headers)
