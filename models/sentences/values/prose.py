"""The measurements that a sentence states, each with its unit."""

import re
from collections.abc import Sequence
from dataclasses import replace

from litsift.articles.records import Sentence
from litsift.models.sentences.values.grouping import Quantity, group
from litsift.models.sentences.values.numerals import find_numerals
from litsift.models.sentences.values.roles import WINDOW, Roles
from litsift.models.sentences.values.units import Units

# What may stand between two numbers that share the unit of the second: "1.2 (AP), and y = 3 mm".
_LIST_GAP = re.compile(
    r"[)\]]?(?: ?\([^()]{1,20}\)| (?:in|for) [^,;()]{1,25}| [A-Za-z/-]{1,15})?"
    r"(?: ?[,;/×x–-]|,? (?:and|or|to|vs\.?|versus)) ?(?:[^\s,;=]{1,12} ?[=:] ?)?[(\[±<>≤≥ ]*"
)
_PLAIN_LIST_GAP = re.compile(r"[)\]]?(?: ?[,;/×x–-]|,? (?:and|or|to|vs\.?|versus)) ?[(\[±<>≤≥ ]*")
_ANNOUNCES_UNIT = re.compile(r"[(\[](?:in )?|\bin ")
_OPENS_INTERVAL = re.compile(r"(?:\bCIs?|[Ii]ntervals?)[ ,:=()\[\]]*$")
_FRACTION = re.compile(r"[.·,][0-9]")
_CALLED_RESULT = re.compile(
    r"\b(?:(?:mean|median|average)s?(?: scores?)?(?: of| ?[=:,])?"
    r"|(?:mean|median|average|scores?)\b[^.;]*\b(?:was|were|from|by|to)|averaged) $"
)
_BOUND_GOES_ON = re.compile(r",? (?:and|or) |, |/")


def without_citations(sentence: Sentence) -> str:
    """The sentence's text with spaces in place of its citation marks, whose numbers are no data."""
    text = sentence.text
    for mark in sentence.citations:
        text = text[: mark.start] + " " * (mark.end - mark.start) + text[mark.end :]
    return text


def prose_quantities(text: str, units: Units, roles: Roles) -> list[Quantity]:
    """What `text` gives as measured, in order of printing."""
    quantities = group(text, roles.measured(text, find_numerals(text, units)))
    quantities = _share_bounds(text, share_units(text, quantities, units))
    kept: list[Quantity] = []
    is_kept = False
    for previous, quantity in zip([None, *quantities], quantities, strict=False):
        if quantity.shape == "spread":
            is_kept = True
        elif roles.is_limit(text, quantity.start, quantity.end) or _is_orphan(text, quantity):
            is_kept = False
        elif quantity.is_adjective:
            is_kept = roles.describes_topic(text, quantity.end)
        elif previous is None or not _goes_on_list(text, previous, quantity):
            is_kept = not _is_bare(text, quantity) or _is_called_result(text, quantity)
        if is_kept:
            kept.append(quantity)
    return kept


def _goes_on_list(text: str, previous: Quantity, quantity: Quantity) -> bool:
    """Then it shares the fate of the list's first number."""
    is_alike = (previous.unit, previous.shape) == (quantity.unit, quantity.shape)
    return is_alike and _PLAIN_LIST_GAP.fullmatch(text, previous.end, quantity.start) is not None


def _is_orphan(text: str, quantity: Quantity) -> bool:
    """The confidence interval of a statistic that was itself left out: "r = .3 (CI .1–.5)"."""
    before = text[max(0, quantity.start - 20) : quantity.start]
    return quantity.unit is None and _OPENS_INTERVAL.search(before) is not None


def _is_bare(text: str, quantity: Quantity) -> bool:
    """Whole numbers without a unit are mostly not measurements: items, answers, scale ends."""
    return quantity.unit is None and not has_fraction(text, quantity)


def has_fraction(text: str, quantity: Quantity) -> bool:
    """Whether any of a quantity's numbers is printed with decimals."""
    return _FRACTION.search(text, quantity.start, quantity.end) is not None


def _is_called_result(text: str, quantity: Quantity) -> bool:
    before = text[max(0, quantity.start - 2 * WINDOW) : quantity.start].lower()
    return quantity.shape == "integer" and _CALLED_RESULT.search(before) is not None


def announced_units(text: str, units: Units, *, in_brackets: bool = False) -> list[tuple[str, int]]:
    """The units named without a number, as in "Shift (mm)" or "values in degrees", and where."""
    names = []
    for opening in _ANNOUNCES_UNIT.finditer(text):
        found = units.at(text, opening.end())
        if found is None:
            continue
        name, end = found
        is_closed = opening[0] != "in " and text[end : end + 1] in (")", "]")
        # One letter may well be something else: "(N)", "in m = 3".
        is_unmistakable = len(name) > 1 or name == "%" or (is_closed and name in "smgh")
        if is_unmistakable and (is_closed or not in_brackets):
            names.append((name, opening.start()))
    return names


def share_units(text: str, quantities: Sequence[Quantity], units: Units) -> list[Quantity]:
    """Hand a unit back along its list, or over from just behind a bracket: "[1, 2] mm"."""
    shared: list[Quantity] = []
    for quantity in reversed(quantities):
        unit = quantity.unit
        if unit is None and text[quantity.end : quantity.end + 1] in (")", "]"):
            behind = units.at(text, quantity.end + 1 + text.startswith(" ", quantity.end + 1))
            unit = behind and behind[0]
        if unit is None and shared and shared[-1].start - quantity.end <= WINDOW:
            gap = _PLAIN_LIST_GAP if quantity.shape == "integer" else _LIST_GAP
            # A score and its share are often listed together: "fell by 7.3, or 18%".
            is_unlike = shared[-1].unit == "%" and quantity.shape != shared[-1].shape
            is_pair = (
                text[quantity.end : shared[-1].start] == " ("
                and text.startswith(") ", shared[-1].end)
                and units.at(text, shared[-1].end + 2)
            )  # "1.2 (1.5) mm"
            if is_pair or (gap.fullmatch(text, quantity.end, shared[-1].start) and not is_unlike):
                unit = shared[-1].unit
        shared.append(quantity if unit == quantity.unit else replace(quantity, unit=unit))
    return shared[::-1]


def _share_bounds(text: str, quantities: Sequence[Quantity]) -> list[Quantity]:
    """In "below 1 mm and 2°" both numbers are bounds."""
    shared: list[Quantity] = []
    for quantity in quantities:
        if (
            shared
            and shared[-1].shape == "bound"
            and quantity.shape in ("integer", "decimal")
            and _BOUND_GOES_ON.fullmatch(text, shared[-1].end, quantity.start)
        ):
            is_upper = shared[-1].high is not None
            low, high = (None, quantity.value) if is_upper else (quantity.value, None)
            quantity = replace(quantity, value=None, low=low, high=high, shape="bound")
        shared.append(quantity)
    return shared
