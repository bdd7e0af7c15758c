"""How raised and lowered text is written down, and how names are compared."""

import re
import unicodedata

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_TO_RAISED = str.maketrans("0123456789+-−–‐‑‒—=()", RAISED_DIGITS + "⁺⁻⁻⁻⁻⁻⁻⁻⁼⁽⁾")
_FROM_RAISED = str.maketrans(RAISED_DIGITS + "⁺⁻⁼⁽⁾", "0123456789+-=()")
_TO_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# Letters that Unicode does not take apart into a base and an accent.
_TO_BASE_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
# Old PDFs set an accent as a character of its own beside the letter.
_ACCENTS = re.compile("[\u0300-\u036f´`¨ˆ˜ˇ¸˘˙˚˝]")


def raised(text: str) -> str:
    """Superscript text with its digits and signs as Unicode superscripts: `-9` gives `⁻⁹`."""
    return text.translate(_TO_RAISED)


def exponent(power: str) -> str:
    """A power in a formula. No raised point exists, and "²·⁵" would read as two numbers."""
    power = "".join(power.split())
    if power in ("∘", "○", "◦"):
        return "°"
    return f"^({power})" if "." in power else raised(power)


def unraised(text: str) -> str:
    """The reverse of `raised`, character for character: `³⁻⁵` gives `3-5`."""
    return text if text.isascii() else text.translate(_FROM_RAISED)


def lowered(text: str) -> str:
    """Subscript text with Unicode digits, for where plain ones would join a number."""
    return text.translate(_TO_LOWERED)


def single_spaced(text: str) -> str:
    """The words with one space between them. Most text is so already, which is quick to see."""
    text = text.strip()
    return " ".join(text.split()) if "  " in text or not text.isprintable() else text


def folded(text: str) -> str:
    """Lower case without accents, so that "Müller" and "MULLER" compare equal."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", _ACCENTS.sub("", text).casefold())
    return _ACCENTS.sub("", decomposed).translate(_TO_BASE_LETTERS)
