"""Background work on the bench, and what an import holds until a curator accepts it."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from puzzles.models.collection import Collection
from puzzles.models.puzzle import Puzzle


class Job(models.Model):
    class Kind(models.TextChoices):
        IMPORT = "import", _("Import")
        GENERATE = "generate", _("Generation")

    class Stage(models.TextChoices):
        READING = "reading", _("Reading")
        CHECKING = "checking", _("Checking")
        PREVIEW = "preview", _("Waiting for your decision")
        STORING = "storing", _("Storing")
        GENERATING = "generating", _("Generating")
        DONE = "done", _("Done")
        STOPPED = "stopped", _("Stopped")
        FAILED = "failed", _("Failed")

    WORKING = (Stage.READING, Stage.CHECKING, Stage.STORING, Stage.GENERATING)

    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    name = models.CharField(_("name"), max_length=200)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        verbose_name=_("started by"),
        null=True,
        related_name="+",
    )
    created_at = models.DateTimeField(_("started"), auto_now_add=True)

    options = models.JSONField(default=dict)  # the format to read, or the kind of puzzle to make
    publish = models.BooleanField(default=False)
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="+")

    stage = models.CharField(_("stage"), max_length=12, choices=Stage)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    misses = models.PositiveIntegerField(default=0)  # tries in a row that made nothing new
    error = models.TextField(blank=True)

    step = models.PositiveIntegerField(default=0)  # counts writes, so that no step is done twice
    task_id = models.CharField(max_length=64, blank=True)  # only this task may continue the job
    retries = models.PositiveSmallIntegerField(default=0)  # how often this step has been restarted

    class Meta:
        verbose_name = _("job")
        verbose_name_plural = _("jobs")

    def __str__(self) -> str:
        return self.name

    @property
    def is_working(self) -> bool:
        return self.stage in self.WORKING


class Upload(models.Model):
    """An import's file until it is read. It has its own table, to keep a job's row small."""

    job = models.OneToOneField(Job, models.CASCADE, primary_key=True)
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.job)


class Finding(models.Model):
    """One puzzle of a job and the verdict on it. `puzzle` is set once the library has it."""

    class Verdict(models.TextChoices):
        UNIQUE = "unique", _("Unique")
        PAST = "past", _("Unique, but past the ladder")
        SEVERAL = "several", _("Several solutions")
        NONE = "none", _("No solution")
        UNDECIDED = "undecided", _("Undecided")
        DUPLICATE = "duplicate", _("Duplicate")
        UNREADABLE = "unreadable", _("Unreadable")

    job = models.ForeignKey(Job, models.CASCADE, related_name="findings", db_index=False)
    number = models.PositiveIntegerField()
    line = models.PositiveIntegerField(default=0)
    text = models.TextField(blank=True)  # the puzzle and its credits, in our JSON
    verdict = models.CharField(max_length=12, choices=Verdict, blank=True)
    detail = models.TextField(blank=True)
    solutions = models.JSONField(default=list)  # up to two of the puzzle's solutions
    rating = models.JSONField(default=dict)  # the solution and rating columns for its `Puzzle`
    puzzle = models.ForeignKey(Puzzle, models.SET_NULL, null=True, related_name="+")
    added = models.BooleanField(default=False)  # false if the library already had the puzzle

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["job", "number"], name="found_once")]

    def __str__(self) -> str:
        return self.verdict
