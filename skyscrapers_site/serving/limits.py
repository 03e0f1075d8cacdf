"""Limits on what clients can make one server process hold."""

# A larger frame drops its socket unread. The protocol's own limit, which gets an answer, is lower.
MAX_FRAME_BYTES = 64 * 1024
MAX_BODY_BYTES = 64 * 1024 * 1024
# For a client that stops reading, Daphne would buffer without end, and the kernel for megabytes.
MAX_UNSENT_BYTES = 1024 * 1024
KERNEL_BUFFER_BYTES = 128 * 1024
# How much one socket is read before the others get a turn. Twisted's 64 KB can be 1,000 messages.
READ_BYTES = 2048

# How long an HTTP connection may be idle. The Caddyfile gives up its own sooner than this.
IDLE_SECONDS = 60
# The same, while others are waiting to connect.
IDLE_SECONDS_WHEN_FULL = 2
