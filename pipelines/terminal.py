"""Writing to a terminal, where text from articles and file names must stay text."""

import re
import sys

# Escape sequences could redraw the screen, and direction overrides could reorder digits.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with its control characters spelt out."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def say(message: str) -> None:
    """Print a message on standard error, which leaves standard output to data."""
    print(printable(message), file=sys.stderr, flush=True)
