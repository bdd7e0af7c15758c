"""Citation marks from hyperlinks. Publishers link all of a range, its ends, or only its start."""

import re
from collections.abc import Iterator

from litsift.articles.draft import Block, Link
from litsift.articles.numbering import DASHES, LONGEST_RANGE, Numbering, printed_ranges
from litsift.articles.records import Citation
from litsift.articles.typography import RAISED_DIGITS, unraised

_PUNCTUATION = rf"[ ,;\[\]()⁽⁾⁻{DASHES}]"
_NUMERIC = re.compile(rf"(?:{_PUNCTUATION}|[\d{RAISED_DIGITS}]{{1,3}}+(?!\d)[a-z]?)*+\.?")
_JOINT = re.compile(rf"{_PUNCTUATION}{{0,5}}")
# Numbers after the last link count only where their type, or a bracket, shows that they belong.
_UNLINKED_REST = re.compile(
    rf"(?<=[{RAISED_DIGITS}])(?:[,⁻{DASHES}][{RAISED_DIGITS}]{{1,3}}){{1,30}}"
    rf"|(?<=\d)(?:(?:, ?| ?[{DASHES}] ?)\d{{1,3}}){{1,30}}(?=\])"
    rf"|(?<=\d) ?[{DASHES}] ?\d{{1,3}}(?=\))"
)
_CLOSERS = {"[": "]", "(": ")", "⁽": "⁾"}


def linked_marks(block: Block, numbers: Numbering, reference_count: int) -> list[Citation]:
    """The block's links as marks, in order. A run such as "[1, 3–5]" is one mark."""
    text = block.text
    links = sorted(
        link
        for link in block.links
        if 0 <= link.reference < reference_count and 0 <= link.start <= link.end <= len(text)
    )
    marks: list[Citation] = []
    for run, start, end, is_numeric in _runs(text, links):
        cited = [link.reference for link in run]
        if is_numeric:
            if rest := _UNLINKED_REST.match(text, end):
                end = rest.end()
            if not text[start:end].isdigit():
                cited = _with_unlinked(text, run, text[start:end], numbers, reference_count)
            start, end = _with_brackets(text, start, end)
        start = max(start, marks[-1].end) if marks else start
        start = min(start, len(text) - 1)
        marks.append(
            Citation(start=start, end=max(start, end), references=(*dict.fromkeys(cited),))
        )
    return marks if text else []


def _runs(text: str, links: list[Link]) -> Iterator[tuple[list[Link], int, int, bool]]:
    """Links that overlap, and numbers with only punctuation between them."""
    run: list[Link] = []
    end, run_is_numeric = 0, False
    for link in links:
        is_numeric = bool(_NUMERIC.fullmatch(text, link.start, link.end))
        if run and (
            link.start < end
            or (is_numeric and run_is_numeric and _JOINT.fullmatch(text, end, link.start))
        ):
            run.append(link)
            end = max(end, link.end)
            continue
        if run:
            yield run, run[0].start, end, run_is_numeric
        run, end, run_is_numeric = [link], link.end, is_numeric
    if run:
        yield run, run[0].start, end, run_is_numeric


def _with_unlinked(
    text: str, run: list[Link], mark: str, numbers: Numbering, reference_count: int
) -> list[int]:
    """Fill in by the list's numbering if the links bear it out, or else by counting on."""
    linked: dict[int, int] = {}
    for link in run:
        label = unraised(text[link.start : link.end])
        if printed := printed_ranges(label):
            linked.setdefault(printed[0][0], link.reference)
    agrees = bool(linked) and all(i in numbers.get(number, ()) for number, i in linked.items())
    cited: list[int] = []
    for first, last in printed_ranges(mark):
        if not 0 <= last - first <= LONGEST_RANGE:
            continue
        if first == last and first in linked:
            cited.append(linked[first])
        elif agrees:
            cited += (i for number in range(first, last + 1) for i in numbers.get(number, ()))
        elif first in linked:
            end = linked[first] + last - first
            if end == linked.get(last, end) < reference_count:
                cited += range(linked[first], end + 1)
    return cited + [link.reference for link in run]


def _with_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    for opener, closer in _CLOSERS.items():
        opens, closes = text.endswith(opener, 0, start), text.startswith(closer, end)
        if opens and closes:
            return start - 1, end + 1
    return start, end
