"""An attempt is a player's one counted go at a puzzle, in a context that sets its terms.

A daily, a set's puzzle and a challenge are each a `Context`.
"""

from play.attempts.contexts import Context, context_of, install
from play.attempts.starting import start, unfinished

__all__ = ["Context", "context_of", "install", "start", "unfinished"]
