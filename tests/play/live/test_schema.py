"""The JSON Schema and the browser's types say what the server really sends and accepts."""

import jsonschema_rs
import pytest

from tests import protocol_files, samples


def validator(name):
    return jsonschema_rs.validator_for(
        protocol_files.schema() | {"anyOf": [{"$ref": f"#/$defs/{name}"}]}
    )


def test_the_generated_files_are_current():
    for path, text in protocol_files.contents().items():
        assert path.read_text(encoding="utf-8") == text, "Run `make frames`."


def test_a_games_frames_fit_the_schema(site, bot):
    made = samples.fresh(4, "easy")
    host = bot(site).open(made, "coop")
    partner = bot(site).join(host.code)
    host.send("ping", t=1)
    host.send("point", cell=1)
    host.ask("say", text="Hello")
    host.ask("configure", locked=True)
    partner.ask("stop")
    for move in ("hint", "check", "apply_hint", "reset"):
        host.move(move)
    host.move("tick", slot=next(s for s, clue in enumerate(made.puzzle.clues) if clue), on=True)
    host.fill((c, h) for c, h in enumerate(made.solution) if not made.puzzle.givens[c])
    host.until_phase("over")
    host.until(lambda: host.presence)

    frames = host.frames + partner.frames
    kinds = {"state", "events", "ack", "error", "pong", "presence", "point"}
    assert {frame["type"] for frame in frames} == kinds
    frame_validator = validator("Frame")
    for frame in frames:
        frame_validator.validate(frame)


@pytest.mark.parametrize(
    ("fields", "valid"),
    [({}, True), ({"id": None}, False), ({"id": "a b"}, False), ({"colour": 1}, False)],
)
def test_the_schema_accepts_the_commands_that_the_server_does(fields, valid):
    move = {"type": "set", "id": "a-1", "board": 1, "seen": 0, "cell": 0, "height": 1}
    assert validator("ClientMessage").is_valid(move | fields) is valid
