"""Text on the socket to a closed set of types, and back. docs/protocol.md is the contract."""

import re
from typing import Any

import msgspec
from django.utils import translation

from play.game import commands as c
from play.game.refusal import Refusal, TooLate, Why
from play.live.refusals import CLOSE_CODES, message_for

VERSION = 1
MAX_BYTES = 4096


class Ping(c.Message, frozen=True):
    t: int | float | None = None


class Sync(c.Message, frozen=True): ...


class Away(c.Message, frozen=True):
    on: bool


class Cursor(c.Message, frozen=True):
    cell: int | None


class Point(c.Message, frozen=True):
    cell: int | None = None
    slot: int | None = None


Signal = Ping | Sync | Away | Cursor | Point
_Move = c.Set | c.Note | c.FillNotes | c.Undo | c.Redo | c.Reset | c.Tick | c.Check
_Help = c.AskHint | c.ApplyHint | c.Rewind
_Member = c.Rename | c.Say | c.Role | c.Ready | c.Pause | c.GiveUp
_Host = c.Configure | c.Start | c.Stop | c.Again | c.Kick | c.Readmit | c.PassHost

_decode = msgspec.json.Decoder(Signal | _Move | _Help | _Member | _Host).decode
_encode = msgspec.json.Encoder().encode
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_ID = re.compile(r'"id"\s*:\s*"([A-Za-z0-9_-]{1,40})"')


def parse(text: str | None) -> Signal | c.Command:
    if text is None:
        raise Refusal(Why.MALFORMED, "Expected a text frame")
    if len(text) > MAX_BYTES or len(text.encode()) > MAX_BYTES or _is_nested(text):
        raise Refusal(Why.TOO_LARGE)
    try:
        message: Signal | c.Command = _decode(text)
    except msgspec.DecodeError as error:
        raise Refusal(Why.MALFORMED, str(error)[:200]) from None
    if isinstance(message, c.Command) and message.id is None:
        raise Refusal(Why.MALFORMED, "Expected `str`, got `null` - at `$.id`")
    return message


def _is_nested(text: str) -> bool:
    if text.count("{") + text.count("[") < 2:
        return False
    bare = _STRING.sub("", text)
    return bare.count("{") + bare.count("[") > 1


def id_in(text: str | None) -> str | None:
    """The id of a message that could not be read, so that its sender can stop resending it."""
    found = _ID.search(text or "")
    return found[1] if found else None


def frame(kind: str, **fields: Any) -> str:
    return _encode({"type": kind, **fields}).decode()


def error(refusal: Refusal, command_id: str | None, language: str) -> str:
    with translation.override(language):
        message = message_for(refusal)
    closing = {"close": CLOSE_CODES[refusal.why]} if refusal.why in CLOSE_CODES else {}
    late = {"ended": refusal.ending} if isinstance(refusal, TooLate) else {}
    return frame("error", id=command_id, code=refusal.why, message=message, **closing, **late)
