"""The private parts of Daphne, Twisted and Autobahn that `daphne_internals.py` relies on.

Most would change in silence: a method that we override would simply no longer be called.
"""

import inspect
import pkgutil
import re
from importlib.metadata import version

import pytest

# Each function, with its parameters, and what we rely on its source to mention.
RELIED_ON = [
    ("daphne.server:Server.run", "self", "http_factory listen_success kill_all_applications"),
    ("daphne.server:Server.stop", "self", "abort_start"),
    ("daphne.server:Server.listen_success", "self port", ""),
    ("daphne.server:Server.kill_all_applications", "self", "connections application_instance"),
    ("daphne.server:Server.create_application", "self protocol scope", "scope"),
    ("daphne.ws_protocol:WebSocketProtocol.serverAccept", "self subprotocol", "handshake_deferred"),
    ("daphne.ws_protocol:WebSocketProtocol.serverClose", "self code", "sendClose"),
    ("daphne.ws_protocol:WebSocketProtocol.onMessage", "self payload isBinary", "last_ping"),
    ("autobahn.websocket.protocol:WebSocketProtocol.processData", "self", "data current_frame"),
    (
        "autobahn.websocket.protocol:WebSocketProtocol.onFrameEnd",
        "self",
        "inside_message autoPingTimeoutCall",
    ),
    ("daphne.http_protocol:HTTPFactory.buildProtocol", "self addr", "requestFactory WebRequest"),
    ("twisted.web.http:Request.__init__", "self channel queued parsePOSTFormSubmission", ""),
    ("twisted.web.http:Request.requestReceived", "self command path version", "process"),
    ("twisted.web.http:HTTPChannel.lineReceived", "self line", "requestFactory _path"),
    ("twisted.web.http:Request.gotLength", "self length", ""),
    ("twisted.web.http:Request.handleContentChunk", "self data", ""),
    ("twisted.web.http:HTTPChannel.allHeadersReceived", "self", "gotLength"),
    ("twisted.internet.abstract:FileDescriptor.doWrite", "self", "dataBuffer _tempDataLen"),
    ("twisted.web.http:HTTPFactory.buildProtocol", "self addr", "timeOut"),
    ("daphne.http_protocol:WebRequest.handle_reply", "self message", "finish"),
    ("twisted.internet.tcp:Port.doRead", "self", "numberAccepts transport"),
    ("twisted.internet.tcp:Port.connectionLost", "self reason", "connected disconnecting"),
    ("twisted.internet.tcp:Server.connectionLost", "self reason", ""),
    ("twisted.internet.tcp:Connection.doRead", "self", "bufferSize"),
    ("twisted.internet.tcp:Connection.writeSomeData", "self data", "CONNECTION_LOST"),
    (
        "autobahn.websocket.protocol:PreparedMessage.__init__",
        "self payload isBinary applyMask doNotCompress",
        "payloadHybi",
    ),
    ("autobahn.websocket.protocol:WebSocketProtocol.dropConnection", "self abort", "state"),
    ("autobahn.websocket.protocol:WebSocketProtocol.sendCloseFrame", None, "STATE_OPEN"),
]


@pytest.mark.parametrize(("name", "parameters", "mentions"), RELIED_ON)
def test_a_private_part_is_as_we_use_it(name, parameters, mentions):
    library = name.partition(".")[0]
    changed = f"{library} {version(library)} has changed {name}. Adapt daphne_internals.py."
    try:
        function = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        pytest.fail(changed)
    if parameters:
        assert list(inspect.signature(function).parameters) == parameters.split(), changed
    assert set(mentions.split()) <= set(re.findall(r"\w+", inspect.getsource(function))), changed
