from puzzles.models.audience import AccessRule, Audience
from puzzles.models.collection import Collection, Placement, StarterPathRun
from puzzles.models.daily import Daily
from puzzles.models.jobs import Finding, Job, Upload
from puzzles.models.notes import Change, Vote
from puzzles.models.puzzle import Puzzle
from puzzles.models.secrecy import Embargo, Sighting
from puzzles.models.shelf import Shelf

__all__ = [
    "AccessRule",
    "Audience",
    "Change",
    "Collection",
    "Daily",
    "Embargo",
    "Finding",
    "Job",
    "Placement",
    "Puzzle",
    "Shelf",
    "Sighting",
    "StarterPathRun",
    "Upload",
    "Vote",
]
