"""Imports and generation in the background, in steps that are each written exactly once.

A step computes outside any transaction, then writes its results and the job's progress in one short
one, if nobody else has moved the job on. So a task can be killed, or run twice, at any moment.
"""

import secrets
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django_tasks import TaskContext, TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from puzzles import formats
from puzzles.curating import importing
from puzzles.curating.changes import paced_batches, rest_after
from puzzles.engine import puzzle as engine
from puzzles.engine.generate import GenerationError, Givens, generate
from puzzles.library import stock
from puzzles.models import Collection, Finding, Job, Puzzle, Upload
from puzzles.workers import pool, priority
from puzzles.workers.analysis import Analysis, analyse

Stage = Job.Stage

SECONDS_PER_TASK = 2.0  # seconds that a task works before other jobs get a turn
STALLED_AFTER = timedelta(seconds=5)  # a task is then presumed dead; doubles with each retry
MAX_RETRIES = 6
MAX_MISSES = 100
KEPT_FOR = timedelta(days=30)
SMALL_BYTES, SMALL_COUNT = 64 * 1024, 50  # an import that need not wait for the worker
_CHECKED_AT_ONCE = 4  # in one transaction, for which a move on SQLite may have to wait


# What a curator does


def start_import(name: str, data: bytes, format_name: str, user_id: int | None) -> Job:
    packed = zlib.compress(data, 1)
    with transaction.atomic():
        job = _create(Job.Kind.IMPORT, name, user_id, {"format": format_name}, stage=Stage.READING)
        Upload.objects.create(job=job, data=packed)
    _begin(job, small=len(data) <= SMALL_BYTES)
    return job


def accept(job: Job, *, publish: bool, collection: Collection | None) -> bool:
    """Store what a preview showed. A second click does nothing.

    Returns False if the import has been discarded, or accepted with other choices.
    """
    previewed = Job.objects.filter(pk=job.pk, stage=Stage.PREVIEW)
    if previewed.update(stage=Stage.STORING, done=0, publish=publish, collection=collection):
        job.refresh_from_db()
        _begin(job, small=job.total <= SMALL_COUNT)
        return True
    job.refresh_from_db()
    return job.stage != Stage.STOPPED and (job.publish, job.collection) == (publish, collection)


def discard(job: Job) -> bool:
    """Drop a preview. Returns False if it has been accepted, in which case storing goes on."""
    undecided = Job.objects.filter(pk=job.pk, stage__in=[Stage.PREVIEW, Stage.STOPPED])
    return bool(undecided.update(stage=Stage.STOPPED, step=F("step") + 1))


def start_generating(
    kind: stock.Kind,
    count: int,
    user_id: int | None,
    *,
    givens: Givens = "auto",
    symmetric: bool = False,
    publish: bool = False,
    collection: Collection | None = None,
) -> Job:
    name = _("{count} × {kind}").format(count=count, kind=kind.shelf)
    job = _create(
        Job.Kind.GENERATE,
        name,
        user_id,
        {**kind._asdict(), "givens": givens, "symmetric": symmetric},
        stage=Stage.GENERATING,
        total=count,
        publish=publish,
        collection=collection,
    )
    _begin(job, small=False)
    return job


def stop(job: Job) -> None:
    """Stop a job. The puzzles that it has stored so far stay in the library."""
    unfinished = Job.objects.filter(pk=job.pk, stage__in=[*Job.WORKING, Stage.PREVIEW])
    unfinished.update(stage=Stage.STOPPED, step=F("step") + 1)


def _create(
    kind: Job.Kind, name: str, user_id: int | None, options: dict[str, Any], **columns: Any
) -> Job:
    options["language"] = translation.get_language()
    return Job.objects.create(
        kind=kind, name=name[:200], user_id=user_id, options=options, **columns
    )


def _begin(job: Job, *, small: bool) -> None:
    _enqueue(job)
    if small:
        with suppress(pool.BusyError, TimeoutError):
            _work(job, _analyse_in_worker)


def _analyse_in_worker(value: engine.Puzzle) -> Analysis:
    return pool.CURATING.submit(analyse, value).result(timeout=5)


# Running


@task(takes_context=True)
def advance(context: TaskContext, job_id: int) -> None:
    job = Job.objects.filter(pk=job_id, task_id=context.task_result.id).first()
    if job:
        with translation.override(job.options["language"]):
            _work(job, lambda value: priority.run_at_low_priority(analyse, value))


def _work(job: Job, analyser: importing.Analyser) -> None:
    deadline = time.monotonic() + SECONDS_PER_TASK
    with suppress(_StepTakenError):
        while job.is_working and time.monotonic() < deadline:
            match job.stage:
                case Stage.READING:
                    _read(job)
                case Stage.CHECKING:
                    _check(job, analyser)
                case Stage.STORING:
                    _store(job)
                case Stage.GENERATING:
                    _generate(job)
        if job.is_working:
            _enqueue(job)


@transaction.atomic
def _enqueue(job: Job) -> None:
    Job.objects.filter(pk=job.pk).update(task_id=advance.enqueue(job.pk).id)


class _StepTakenError(Exception):
    """Another task did this step first, or a curator stopped the job."""


@contextmanager
def _step(job: Job) -> Iterator[None]:
    began = time.monotonic()
    with _without_syncing(), transaction.atomic():
        if not Job.objects.filter(pk=job.pk, step=job.step).update(step=F("step") + 1, retries=0):
            raise _StepTakenError
        job.step += 1
        yield
        job.save(update_fields=["stage", "done", "total", "misses", "error"])
    rest_after(time.monotonic() - began)


@contextmanager
def _without_syncing() -> Iterator[None]:
    """Spares SQLite's lock, and so every move, a wait for the disk. The next commit that does sync
    takes this one with it, and a step that a power cut loses before then is done again."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA synchronous").fetchone()
        cursor.execute("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA synchronous={usual}")


def _read(job: Job) -> None:
    if (upload := Upload.objects.filter(job=job).first()) is None:
        raise _StepTakenError
    findings = []
    try:
        findings = importing.read(zlib.decompress(upload.data), job.options["format"] or None)
    except formats.FormatError as error:
        job.error = str(error)
    for finding in findings:
        finding.job = job
    for batch in paced_batches(findings, 100):  # safe to repeat, since the rows are the same
        Finding.objects.bulk_create(batch, ignore_conflicts=True)
    with _step(job):
        job.stage, job.total = Stage.FAILED if job.error else Stage.CHECKING, len(findings)
        upload.delete()


def _check(job: Job, analyser: importing.Analyser) -> None:
    checked, deadline = [], time.monotonic() + SECONDS_PER_TASK / 2
    for finding in job.findings.filter(number__gt=job.done)[:_CHECKED_AT_ONCE]:
        importing.check(finding, analyser)
        checked.append(finding)
        if time.monotonic() > deadline:
            break
    with _step(job):
        for finding in checked:
            finding.save(update_fields=["verdict", "detail", "solutions", "rating", "puzzle"])
        job.done += len(checked)
        if job.done == job.total:
            job.stage = Stage.PREVIEW


def _store(job: Job) -> None:
    note = _("Imported from {name}.").format(name=job.name)
    destination = importing.Destination(note, job.user_id, job.publish, job.collection)
    batch = list(job.findings.filter(number__gt=job.done)[: importing.STORED_AT_ONCE])
    with _step(job):
        for finding in batch:
            importing.store(finding, destination)
            finding.save(update_fields=["verdict", "detail", "puzzle", "added"])
        job.done += len(batch)
        if job.done == job.total:
            job.stage = Stage.DONE


def _generate(job: Job) -> None:
    kind = [job.options[name] for name in stock.Kind._fields]
    givens = job.options["givens"]
    symmetric = job.options.get("symmetric", False)  # a job queued by 0.1.0 does not say
    try:
        made = priority.run_at_low_priority(
            generate, *kind, seed=secrets.randbits(128), givens=givens, symmetric=symmetric
        )
    except GenerationError as error:
        # Such a try counts for many, because it may have taken minutes.
        return _record_failed_try(job, str(error), MAX_MISSES // 4)
    if stock.is_stored(made):
        return _record_failed_try(
            job, _("Every try now gives a puzzle that this site has already."), 1
        )
    finding = Finding(job=job, number=job.done + 1, text=formats.write(made.puzzle, "json"))
    importing.judge(finding, made.puzzle, Analysis(1, (made.solution,), made.rating))
    destination = importing.Destination(
        _("Generated."), job.user_id, job.publish, job.collection, Puzzle.Origin.GENERATED
    )
    with _step(job):
        importing.store(finding, destination)
        if finding.added:
            finding.save()
            job.done, job.misses = job.done + 1, 0
        if job.done == job.total:
            job.stage = Stage.DONE
    return None


def _record_failed_try(job: Job, cause: str, weight: int) -> None:
    with _step(job):
        job.misses += weight
        if job.misses >= MAX_MISSES:
            job.stage, job.error = Stage.FAILED, cause


# On a schedule


def resume_stalled() -> None:
    """Give a new task to each job whose task died, which the task library does not notice.

    If the task was only slow, no harm is done: one of the two writes the step.
    """
    for job in Job.objects.filter(stage__in=Job.WORKING):
        if not _is_stalled(job):
            continue
        with transaction.atomic():
            unmoved = Job.objects.filter(pk=job.pk, step=job.step, task_id=job.task_id)
            if job.retries >= MAX_RETRIES:
                error = _("The work failed again and again. The server's log has the cause.")
                unmoved.update(stage=Stage.FAILED, error=error, step=F("step") + 1)
            elif unmoved.update(retries=F("retries") + 1):
                _enqueue(job)


def _is_stalled(job: Job) -> bool:
    if (last := _task_of(job)) is None:
        return True
    patience = STALLED_AFTER * 2**job.retries
    return last.started_at is not None and last.started_at + patience < timezone.now()


def lacks_worker(job: Job) -> bool:
    """Whether a job has waited for a while, and no worker is running any task."""
    last, long_ago = _task_of(job), timezone.now() - 3 * STALLED_AFTER
    waiting = last and last.status == TaskResultStatus.READY and last.enqueued_at < long_ago
    return bool(job.is_working and waiting) and not DBTaskResult.objects.running().exists()


def _task_of(job: Job) -> "DBTaskResult[..., None] | None":
    return DBTaskResult.objects.filter(pk=job.task_id).first() if job.task_id else None


def prune() -> None:
    """Forget old jobs, and tasks that were killed. The puzzles and their logs stay."""
    old = Job.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    for job in old.exclude(stage__in=Job.WORKING):
        for batch in paced_batches(list(job.findings.values_list("pk", flat=True)), 500):
            Finding.objects.filter(pk__in=batch).delete()
        job.delete()
    killed = DBTaskResult.objects.running().filter(
        task_path=advance.module_path, started_at__lt=timezone.now() - timedelta(days=1)
    )
    killed.delete()
