"""Turns MuPDF's fragments of text into lines, with raised text written as superscripts."""

import re
from typing import Any

from litsift.articles.pdf.characters import SEAM, tidy
from litsift.articles.pdf.geometry import Box, Line, Span
from litsift.articles.typography import raised

Raw = dict[str, Any]  # a line or a span of PyMuPDF's `extractDICT`

WHITE = 0xFFFFFF

_BOLD_FLAG, _ITALIC_FLAG = 16, 2
_BOLD_NAME = re.compile(r"Bold|Black|Heavy|Demi|Semib|[.-]BI?(\+\w\w)?$|-Bd")
_ITALIC_NAME = re.compile(r"Ital|Obli|[.-]B?It?(\+\w\w)?$")
_TURNS = {(1, 0): 0, (0, -1): 1, (-1, 0): 2, (0, 1): 3}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

# In ems.
_ASCENT, _DESCENT, _SPACE = 0.8, 0.2, 0.25
_WIDEST_JOIN = 0.6
_LEAST_RISE = 0.17

Styles = dict[tuple[str, int], tuple[bool, bool]]


def build_lines(blocks: list[Raw]) -> list[Line]:
    """The lines of MuPDF's text blocks, in the order in which they are drawn."""
    lines: list[Line | None] = []
    styles: Styles = {}
    run: list[Raw] = []
    run_block, run_direction = 0, (1.0, 0.0)
    for block in blocks:
        for fragment in block["lines"]:
            direction, spans = fragment["dir"], fragment["spans"]
            if not spans:
                continue
            if direction != (1, 0):
                spans = [_turned(span, _turn(direction)) for span in spans]
            if run and direction == run_direction and _continues(run[-1], spans[0]):
                run += _joint(run[-1], spans[0]) + spans
                continue
            lines.append(_line(run, run_block, run_direction, styles))
            run, run_block, run_direction = spans, block["number"], direction
    lines.append(_line(run, run_block, run_direction, styles))
    return [line for line in lines if line]


def _turn(direction: tuple[float, float]) -> int:
    return _TURNS.get((round(direction[0]), round(direction[1])), 0)


def _turned(span: Raw, turn: int) -> Raw:
    x, y = span["origin"]
    return span | {"bbox": Box(*span["bbox"]).turned(turn), "origin": Box(x, y, x, y).turned(turn)}


def _continues(last: Raw, first: Raw) -> bool:
    """MuPDF also breaks lines at stacked indices, at accents, and where something is drawn."""
    size = max(last["size"], first["size"])
    gap = first["bbox"][0] - last["bbox"][2]
    if not -size < gap < _WIDEST_JOIN * size or last["text"].endswith("  "):
        return False
    smaller = min(last["size"], first["size"])
    shift = abs(first["origin"][1] - last["origin"][1])
    if smaller > 0.9 * size:
        most_shift = 0.55 if abs(gap) < 0.1 * size else 0.2
        return bool(shift < most_shift * size and gap > -0.6 * size and first["text"].strip())
    return bool(shift < 0.6 * size and smaller > 0.5 * size and gap < 0.35 * size)


def _joint(last: Raw, first: Raw) -> list[Raw]:
    """A space, where two fragments lie apart."""
    is_apart = first["bbox"][0] - last["bbox"][2] > 0.15 * max(last["size"], first["size"])
    return [last | {"text": " "}] if is_apart else []


def _line(
    run: list[Raw], block: int, direction: tuple[float, float], styles: Styles
) -> Line | None:
    inked = [raw for raw in run if raw["text"].strip()]
    if not inked:
        return None
    main = inked[0] if len(inked) == 1 else _main(inked)
    size, baseline = main["size"], main["origin"][1]
    spans = _tidied(_spans(run, size, baseline, styles))
    if not spans:
        return None
    text = spans[0].text if len(spans) == 1 else "".join([span.text for span in spans])
    x0, x1 = spans[0].x0, max(spans[-1].x1, spans[0].x1)
    y0, y1 = baseline - _ASCENT * size, baseline + _DESCENT * size
    turn, upright = 0, direction[0] > 0.99
    if not upright:
        turn = _turn(direction)
        x0, y0, x1, y1 = Box(x0, y0, x1, y1).turned(-turn)
    font = main["font"]
    bold = styles[font, main["flags"]][0]
    return Line(
        text, x0, y0, x1, y1, baseline, size, font, bold, tuple(spans), block, upright, turn
    )


def _main(inked: list[Raw]) -> Raw:
    """The span whose style the line has: that of most characters, unless those are indices."""
    lengths: dict[tuple[str, float], int] = {}
    for raw in inked:
        style = raw["font"], raw["size"]
        lengths[style] = lengths.get(style, 0) + len(raw["text"])
    main = max(inked, key=lambda raw: (lengths[raw["font"], raw["size"]], len(raw["text"])))
    size, baseline = main["size"], main["origin"][1]
    for raw in inked:
        if 1.12 * size < raw["size"] < 2 * size:
            shift = abs(raw["origin"][1] - baseline)
            if 0.1 * size < shift < size and (len(main["text"]) < 9 or _is_wordless(main["text"])):
                return raw
    return main


def _is_wordless(text: str) -> bool:
    return not re.search(r"[A-Za-z]{2}", text)


def _spans(run: list[Raw], size: float, baseline: float, styles: Styles) -> list[Span]:
    """A span's ends are those of its ink, so the gaps between spans show where cells part."""
    spans: list[Span] = []
    for raw in run:
        text, font, own_size = raw["text"], raw["font"], raw["size"]
        if not (ink := text.strip()):
            if spans and spans[-1].text[-1] != " ":
                spans[-1] = Span(spans[-1].text + " ", *spans[-1][1:])
            continue
        x0, _, x1, _ = raw["bbox"]
        if len(ink) < len(text):
            leading = text.index(ink[0])
            x0 += leading * _SPACE * own_size
            x1 = max(x0, x1 - (len(text) - len(ink) - leading) * _SPACE * own_size)
        if (style := styles.get((font, raw["flags"]))) is None:
            style = styles[font, raw["flags"]] = _style(font, raw["flags"])
        rise = (baseline - raw["origin"][1]) / size if size else 0
        is_raised = rise > _LEAST_RISE and (own_size < 0.92 * size or _is_lifted(ink, rise))
        before = spans[-1].text if spans else ""
        if is_raised:
            text = _as_raised(text, before)
            is_raised = "°" not in text
        elif rise < -0.08 and own_size < 0.85 * size and before[-1:].isdigit():
            text = text.translate(_LOWERED)
        spans.append(Span(text, x0, x1, own_size, font, *style, is_raised))
    return spans


def _is_lifted(text: str, rise: float) -> bool:
    """Some typesetters raise a citation without making it smaller."""
    return rise > 0.28 and len(text) < 12 and _is_wordless(text)


def _style(font: str, flags: int) -> tuple[bool, bool]:
    bold = bool(flags & _BOLD_FLAG or _BOLD_NAME.search(font))
    return bold, bool(flags & _ITALIC_FLAG or _ITALIC_NAME.search(font))


def _as_raised(text: str, before: str) -> str:
    """Writers without a degree sign raise a ring, an "o" or a zero. 10⁰ is a power, though."""
    mark, after_number = text.strip(), before.rstrip()[-1:].isdecimal()
    if mark in ("◦", "∘", "˚", "°") or (after_number and mark in ("o", "O")):
        return text.replace(mark, "°")
    if mark == "0" and before[-1:].isdecimal() and not re.search(r"(?<![\d.])10$", before[-4:]):
        return text.replace(mark, "°")
    return raised(text)


def _tidied(spans: list[Span]) -> list[Span]:
    joined = spans[0].text if len(spans) == 1 else SEAM.join([span.text for span in spans])
    if (text := tidy(joined)) != joined:
        texts = text.split(SEAM) if len(spans) > 1 else [text]
        spans = [Span(new, *span[1:]) for span, new in zip(spans, texts, strict=True) if new]
    while spans and spans[-1].text[-1] == " ":
        last = spans.pop()
        if text := last.text.rstrip():
            spans.append(Span(text, *last[1:]))
    return spans
