"""The checks of what the site relies on, made with this process's own settings."""

from collections.abc import Iterator
from datetime import timedelta

import redis
from django.conf import settings
from django.core import checks, mail
from django.db import connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from skyscrapers_site.doctor.findings import Finding
from skyscrapers_site.maintenance import heartbeat
from skyscrapers_site.serving import database

LONG_WAIT = timedelta(minutes=10)


def findings() -> Iterator[tuple[str, Finding]]:
    yield "Settings", _settings()
    if problem := database.problem():
        yield "Database", Finding("FAIL", problem)
        yield "Worker", Finding("note", "Not tried, without the database.")
    else:
        yield "Database", Finding("ok", f"{connection.display_name} answers, and is up to date.")
        yield "Worker", _worker()
    if settings.REDIS_URL:
        yield "Redis", _redis()
    yield "Mail", _mail()


def _settings() -> Finding:
    found = checks.run_checks(tags=["skyscrapers"], include_deployment_checks=True)
    if found:
        return Finding("FAIL", " ".join(str(each.msg) for each in found))
    if settings.DEBUG:
        return Finding("note", "SKYSCRAPERS_DEBUG is on. It must not be on a public site.")
    return Finding("ok", "All are valid.")


def _worker() -> Finding:
    if not heartbeat.is_alive():
        return Finding(
            "FAIL",
            f"No background work has run for {heartbeat.SILENCE_SECONDS // 60} minutes. Start "
            "`skyscrapers worker`, or `serve` without --web-only.",
        )
    late = DBTaskResult.objects.ready().filter(enqueued_at__lt=timezone.now() - LONG_WAIT).count()
    if late:
        return Finding("note", f"It runs, but tasks have waited over ten minutes: {late}.")
    return Finding("ok", "It is running.")


def _redis() -> Finding:
    try:
        with redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
            client.ping()
    except redis.RedisError as error:
        return Finding("FAIL", f"It does not answer ({error}). Check REDIS_URL.")
    return Finding("ok", "It answers.")


def _mail() -> Finding:
    if not settings.SENDS_MAIL:
        return Finding("note", "None is set up, so only an administrator can reset a password.")
    try:
        with mail.get_connection():
            return Finding("ok", f"{settings.EMAIL_HOST} lets the site in. Nothing was sent.")
    except OSError as error:
        return Finding("FAIL", f"The server cannot be used ({error}). Check SKYSCRAPERS_MAIL_URL.")
