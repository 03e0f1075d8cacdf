"""Parsing a socket's text into messages, and encoding frames. docs/protocol.md is the contract."""

import re

import msgspec
from django.utils import translation

from play.game import commands as c
from play.game import frames
from play.game.refusal import Crowded, Reason, Refusal, TooLate
from play.rooms.refusals import message_for

MAX_BYTES = 4096

CLOSE_CODES = {
    Reason.NO_SESSION: 4401,
    Reason.SIGNED_OUT: 4401,
    Reason.KICKED: 4403,
    Reason.PRIVATE: 4403,
    Reason.CLOSED: 4403,
    Reason.ROOM_FULL: 4403,
    Reason.NO_ROOM: 4404,
    Reason.TOO_MANY_SOCKETS: 4409,
    Reason.TOO_FAST: 4429,
    Reason.RESTARTING: 4503,
    Reason.CROWDED: 4503,
}


_decode = msgspec.json.Decoder(c.ClientMessage).decode
_encode = msgspec.json.Encoder().encode
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_ID = re.compile(r'"id"\s*:\s*"([A-Za-z0-9_-]{1,40})"')


def parse(text: str | None) -> c.ClientMessage:
    if text is None:
        raise Refusal(Reason.MALFORMED, "Expected a text frame")
    if len(text) > MAX_BYTES or len(text.encode()) > MAX_BYTES or _is_nested(text):
        raise Refusal(Reason.TOO_LARGE)
    try:
        message: c.ClientMessage = _decode(text)
    except msgspec.DecodeError as error:
        raise Refusal(Reason.MALFORMED, str(error)[:200]) from None
    if isinstance(message, c.Command) and message.id is None:
        raise Refusal(Reason.MALFORMED, "Expected `str`, got `null` - at `$.id`")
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


def encode(frame: frames.Frame) -> str:
    return _encode(frame).decode()


def error(refusal: Refusal, command_id: str | None, language: str) -> str:
    with translation.override(language):
        message = message_for(refusal)
    close = CLOSE_CODES.get(refusal.reason, msgspec.UNSET)
    ended = refusal.ending if isinstance(refusal, TooLate) else msgspec.UNSET
    retry_after = refusal.retry_after if isinstance(refusal, Crowded) else msgspec.UNSET
    return encode(frames.Refused(command_id, refusal.reason, message, close, ended, retry_after))
