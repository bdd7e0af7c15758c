"""Joins neighbouring numerals into values: ranges, `a ± b`, `a (SD b)`, intervals and bounds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from litsift.models.findings import Value
from litsift.models.sentences.values.numerals import Numeral
from litsift.models.sentences.values.roles import WINDOW

_SD = r"(?:\bs\.? ?d\b\.?|\bsds\b|\bstd\b|standard deviations?)"
_SE = r"(?:\bs\.?e\.?m?\b\.?|standard errors?)"
_INTERVAL = (
    r"(?:(?:inter-?quartile |full )?rang(?:es?|ing)|iqr|min(?:imum)?[-–, ]+max(?:imum)?"
    r"|(?:[0-9]{2} ?%[ -]?)?(?:c\.?i\.?s?|confidence intervals?|loa))"
)
_OPENING = r"[ ,;(\[]*(?:(?:with|and) (?:an? |the )?)?"
_CLOSING = r"(?: ?[(\[][a-z]{2,3}[)\]])?(?: of| was| were| from| between)?[ ,=:(\[]*"
_ASIDE = r"(?: (?:in|for|along|around) [^,;()0-9]{1,30}?)?"

_PLUS_MINUS = re.compile(r" ?[(\[]? ?(?:±|\+ ?/? ?[-−–]) ?")
_GAP_TO_SD = re.compile(
    rf"(?:[)\]](?: [^ ]{{1,7}})?)?{_ASIDE}{_OPENING}(?:± ?|1 ?)?{_SD}{_CLOSING}(?:± ?)?"
)
_GAP_TO_SE = re.compile(rf"{_OPENING}(?:± ?)?{_SE}{_CLOSING}(?:± ?)?")
_GAP_TO_INTERVAL = re.compile(rf"[)\]]?{_OPENING}{_INTERVAL}{_CLOSING}| ?[(\[] ?")
_BRACKET = re.compile(r" ?[(\[] ?")
_MENTIONS_SD = re.compile(_SD)
_MENTIONS_SE = re.compile(rf"(?:±|\(|\+/-) ?{_SE}")
_DASH = re.compile(r" ?(?:[-‐‑‒–—−~∼]|to) ?")
_COMMA = re.compile(r" ?[,;] ?")
_LIST_GAP = re.compile(r"[)\]]?(?: [^,;0-9]{1,25})?(?:,|;|,? and|,? or| vs\.?| versus) [(\[]?")
_OPENS_INTERVAL = re.compile(rf"\[ ?$|{_INTERVAL}{_CLOSING}$")
_OPENS_RANGE = re.compile(r"(?:rang|var[iy])\w* (?:\w+ ){0,3}from $")
_OPENS_PAIR = re.compile(r"(?:between|minimum and maximum [a-z ]{0,40}) $")
_CHANGE = re.compile(r"\b(?:reduc|increas|decreas|improv|chang|declin|dropp|fell|rose|went)")
_UPPER_BOUND = re.compile(
    r"(?:[<≤⩽≦]=?|\b(?:(?:less|smaller|lower|better) than(?: or equal to)?|up to|below|under"
    r"|within|at most|(?:not?|never) (?:be )?(?:(?:more|greater|larger|higher) than|exceed\w*)))"
    r" ?(?:± ?)?$"
)
_LOWER_BOUND = re.compile(
    r"(?:[>≥⩾≧]=?|\b(?:(?:more|greater|larger|higher) than(?: or equal to)?|at least|above|over"
    r"|beyond|exceed\w*|in excess of)) ?(?:± ?)?$"
)

Shape = Literal["integer", "decimal", "range", "bound", "spread"]
Spread = Literal["sd", "se"] | None  # what a text says that it prints beside its means


@dataclass(frozen=True, kw_only=True)
class Quantity:
    """A value as it is being put together, with how it was printed."""

    value: float | None = None
    sd: float | None = None
    low: float | None = None
    high: float | None = None
    unit: str | None
    start: int
    end: int
    shape: Shape
    is_adjective: bool = False
    column: int = 0  # in a table row
    warnings: tuple[str, ...] = ()

    def as_value(self, text: str) -> Value:
        """The finished value. Its span in `text` closes the brackets that it opens."""
        printed = text[self.start : self.end]
        is_open = printed.count("(") + printed.count("[") > printed.count(")") + printed.count("]")
        end = self.end + (is_open and text.startswith((")", "]"), self.end))
        return Value(
            value=self.value,
            sd=self.sd,
            low=self.low,
            high=self.high,
            unit=self.unit,
            start=self.start,
            end=end,
        )


def group(text: str, numerals: Sequence[Numeral], legends: Sequence[str] = ()) -> list[Quantity]:
    """The quantities that `numerals` make. `legends` may say what follows `±` or is in brackets."""
    spread = next(filter(None, map(_declared_spread, (text, *legends))), None)
    text = lowered(text)
    quantities = _join_ranges(text, [_single(numeral) for numeral in numerals])
    quantities = _attach_lists(text, _attach_spreads(text, quantities, spread))
    return [_bounded(text, quantity) for quantity in quantities]


def lowered(text: str) -> str:
    """Lower case of the same length. İ alone would grow, and shift every span after it."""
    return text.replace("İ", "i").lower()


@lru_cache(maxsize=1000)  # every cell of a table asks about the same headings
def _declared_spread(legend: str) -> Spread:
    if _MENTIONS_SD.search(legend.lower()):
        return "sd"
    return "se" if _MENTIONS_SE.search(legend.lower()) else None


def _single(numeral: Numeral) -> Quantity:
    return Quantity(
        value=numeral.number,
        unit=numeral.unit,
        start=numeral.start,
        end=numeral.end,
        shape="decimal" if numeral.is_decimal else "integer",
        is_adjective=numeral.is_adjective,
        warnings=(numeral.warning,) if numeral.warning else (),
    )


def _before(text: str, quantity: Quantity) -> str:
    return text[max(0, quantity.start - WINDOW) : quantity.start]


def _same_unit(first: Quantity, second: Quantity) -> bool:
    return first.unit is None or second.unit is None or first.unit == second.unit


def _merged(first: Quantity, second: Quantity) -> Quantity:
    return replace(
        first,
        unit=first.unit or second.unit,
        end=second.end,
        is_adjective=second.is_adjective,
        warnings=first.warnings + second.warnings,
    )


def _join_ranges(text: str, quantities: Sequence[Quantity]) -> list[Quantity]:
    joined: list[Quantity] = []
    for second in quantities:
        first = joined[-1] if joined else None
        if first is None or first.value is None or second.value is None:
            joined.append(second)
        elif _is_range(text, first, second, joined[-2] if len(joined) > 1 else None):
            low, high = sorted((first.value, second.value))
            whole = _merged(first, second)
            joined[-1] = replace(whole, value=None, low=low, high=high, shape="range")
        else:
            joined.append(second)
    return joined


def _is_range(text: str, first: Quantity, second: Quantity, earlier: Quantity | None) -> bool:
    gap, before = text[first.end : second.start], _before(text, first)
    if len(gap) > WINDOW or not _same_unit(first, second) or before.endswith(("±", "± ")):
        return False
    ascends = (first.value or 0) <= (second.value or 0)
    goes_on = (
        earlier is not None
        and earlier.shape == "range"
        and _LIST_GAP.fullmatch(text, earlier.end, first.start) is not None
    )
    if gap.endswith(" to ") and _OPENS_RANGE.search(before):
        return True
    if _DASH.fullmatch(gap):
        if before.endswith("from ") and _CHANGE.search(
            text, max(0, first.start - 3 * WINDOW), first.start
        ):
            return False
        return ascends or (second.value or 0) < 0  # a falling pair is "before–after"
    if gap == " and ":
        repeats = goes_on and earlier is not None and " and " in text[earlier.start : earlier.end]
        return repeats or _OPENS_PAIR.search(before) is not None
    if _COMMA.fullmatch(gap) and ascends and text[second.end : second.end + 1] in ")];":
        is_bracketed = before.endswith("(") and earlier is not None
        follows_value = is_bracketed and earlier is not None and first.start - earlier.end <= 2
        return follows_value or _OPENS_INTERVAL.search(before) is not None
    return False


def _attach_spreads(text: str, quantities: Sequence[Quantity], spread: Spread) -> list[Quantity]:
    """Give each value the SD or interval that is printed right after it."""
    attached: list[Quantity] = []
    for index, second in enumerate(quantities):
        first = attached[-1] if attached else None
        whole = None
        if first and second.start - first.end <= WINDOW and _same_unit(first, second):
            is_list = _starts_list(text, quantities, index) and _ends_list(text, attached)
            whole = None if is_list else _with_spread(text, first, second, spread)
        if whole:
            attached[-1] = whole
        else:
            attached.append(second)
    return attached


def _with_spread(text: str, first: Quantity, second: Quantity, spread: Spread) -> Quantity | None:
    gap = text[first.end : second.start]
    whole = replace(_merged(first, second), shape="spread")
    if second.shape == "range":
        if first.low is None and _GAP_TO_INTERVAL.fullmatch(gap):
            return replace(whole, low=second.low, high=second.high)
        return None
    if first.sd is not None or (second.value or 0) < 0:
        return None
    if _GAP_TO_SD.fullmatch(gap):
        return replace(whole, sd=second.value)
    is_signed = _PLUS_MINUS.fullmatch(gap)
    is_bracketed = _BRACKET.fullmatch(gap) and text[second.end : second.end + 1] in ")]"
    if _GAP_TO_SE.fullmatch(gap) or (spread == "se" and (is_signed or is_bracketed)):
        warning = f"{second.value} is a standard error, so it is not given as an SD."
        return replace(whole, warnings=(*whole.warnings, warning))
    return replace(whole, sd=second.value) if is_signed or (is_bracketed and spread) else None


def _are_listed(text: str, first: Quantity, second: Quantity) -> bool:
    gap = text[first.end : second.start]
    is_alike = (first.shape == "range") == (second.shape == "range") and first.shape != "spread"
    return is_alike and gap in (", ", " and ", ", and ")


def _starts_list(text: str, quantities: Sequence[Quantity], index: int) -> bool:
    return index + 1 < len(quantities) and _are_listed(text, *quantities[index : index + 2])


def _ends_list(text: str, quantities: Sequence[Quantity]) -> bool:
    return len(quantities) > 1 and _are_listed(text, *quantities[-2:])


def _attach_lists(text: str, quantities: Sequence[Quantity]) -> list[Quantity]:
    """Pair off two lists of one length: "1 and 2 mm (SD 3 and 4 mm), respectively"."""
    lists: list[list[Quantity]] = []
    for quantity in quantities:
        if lists and _are_listed(text, lists[-1][-1], quantity):
            lists[-1].append(quantity)
        else:
            lists.append([quantity])
    paired: list[list[Quantity]] = []
    for spreads in lists:
        values = paired[-1] if paired else []
        gap = (
            text[values[-1].end : spreads[0].start].replace(", respectively", "") if values else ""
        )
        is_range = spreads[0].shape == "range"
        opens = len(gap) <= WINDOW and (_GAP_TO_INTERVAL if is_range else _GAP_TO_SD).fullmatch(gap)
        if len(values) == len(spreads) > 1 and opens and values[0].shape != "range":
            paired[-1] = [
                replace(value, sd=spread.value, low=spread.low, high=spread.high, shape="spread")
                for value, spread in zip(values, spreads, strict=True)
            ]
        else:
            paired.append(spreads)
    return [quantity for values in paired for quantity in values]


def _bounded(text: str, quantity: Quantity) -> Quantity:
    if quantity.shape not in ("integer", "decimal"):
        return quantity
    before = _before(text, quantity)[-30:]
    if _UPPER_BOUND.search(before):
        return replace(quantity, value=None, high=quantity.value, shape="bound")
    if _LOWER_BOUND.search(before):
        return replace(quantity, value=None, low=quantity.value, shape="bound")
    after = text[quantity.end : quantity.end + 12]
    if after.startswith((" or less", " or lower", " or below", " or smaller")):
        return replace(quantity, value=None, high=quantity.value, shape="bound")
    if after.startswith((" or more", " or higher", " or above", " or greater")):
        return replace(quantity, value=None, low=quantity.value, shape="bound")
    return quantity
