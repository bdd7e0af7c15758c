"""How raised text is written down."""

_PLAIN = "0123456789+-−–‐=()"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁻⁼⁽⁾"
_TO_RAISED = str.maketrans(_PLAIN, _RAISED)


def raised(text: str) -> str:
    """Superscript text with its digits and signs as Unicode superscripts: `-9` gives `⁻⁹`."""
    return text.translate(_TO_RAISED)
