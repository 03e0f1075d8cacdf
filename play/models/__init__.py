from play.models.attempts import Attempt
from play.models.challenges import Challenge
from play.models.games import Board, Game, Seat
from play.models.groups import Group, LoginCode, Membership
from play.models.limits import Eviction, RateCount
from play.models.log import Event, Heartbeat, Snapshot
from play.models.ranks import RatingChange, ScoreCount, Standing, Teammate
from play.models.reviews import Review, TechniqueCost
from play.models.rooms import Member, Room
from play.models.sets import Entry, PuzzleSet, Season, SetPuzzle
from play.models.setting import BeautyRating, Offer, OwnPuzzle
from play.models.solves import Solve
from play.models.techniques import TechniqueTally

__all__ = [
    "Attempt",
    "BeautyRating",
    "Board",
    "Challenge",
    "Entry",
    "Event",
    "Eviction",
    "Game",
    "Group",
    "Heartbeat",
    "LoginCode",
    "Member",
    "Membership",
    "Offer",
    "OwnPuzzle",
    "PuzzleSet",
    "RateCount",
    "RatingChange",
    "Review",
    "Room",
    "ScoreCount",
    "Season",
    "Seat",
    "SetPuzzle",
    "Snapshot",
    "Solve",
    "Standing",
    "Teammate",
    "TechniqueCost",
    "TechniqueTally",
]
