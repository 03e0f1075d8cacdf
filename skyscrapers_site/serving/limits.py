"""Limits on what clients can make one server process hold."""

# A larger frame drops its socket unread. The protocol's own limit, which gets an answer, is lower.
MAX_FRAME_BYTES = 64 * 1024
MAX_BODY_BYTES = 2560 * 1024  # Django reads no larger a form than this.
MAX_IMPORT_BYTES = 64 * 1024 * 1024
# For a client that stops reading, Daphne would buffer without end, and the kernel for megabytes.
MAX_UNSENT_BYTES = 1024 * 1024
KERNEL_BUFFER_BYTES = 128 * 1024
# How much one socket is read before the others get a turn. Twisted's 64 KB can be 1,000 messages.
READ_BYTES = 2048

# How long an HTTP connection may be idle. The Caddyfile gives up its own sooner than this.
IDLE_SECONDS = 60
# The same, while others are waiting to connect.
IDLE_SECONDS_WHEN_FULL = 2
# A request has this long to arrive, and a second more for each so many bytes of its body.
REQUEST_SECONDS = 20
SLOWEST_BYTES_A_SECOND = 2000

# Requests for pages: how many may wait for a turn, and for how long, before they are refused.
PAGES_WAITING = 200
PAGE_WAIT_SECONDS = 15
# With PostgreSQL, one page can be made while another waits for its query.
PAGES_AT_ONCE = {"sqlite": 1, "postgresql": 2}
# A page that takes longer than this lets the next begin, while there are threads left.
SLOW_PAGE_SECONDS = 0.25
PAGE_THREADS = 12
