"""Turns MuPDF's fragments of text into lines, with raised text written as superscripts."""

import re
from functools import lru_cache
from typing import Any

from litsift.articles.pdf.characters import SEAM, tidy
from litsift.articles.pdf.geometry import Box, Line, Span
from litsift.articles.typography import raised

Raw = dict[str, Any]  # a line or a span of PyMuPDF's `extractDICT`

_PALE = 0xC0C0C0  # these bits are set in white and in the light greys of shaded rows

_BOLD_FLAG, _ITALIC_FLAG = 16, 2
_BOLD_NAME = re.compile(r"Bold|Black|Heavy|Demi|Semib|[.-]BI?(\+\w\w)?$|-Bd")
_ITALIC_NAME = re.compile(r"Ital|Obli|[.-]B?It?(\+\w\w)?$")
_TURNS = {(1, 0): 0, (0, -1): 1, (-1, 0): 2, (0, 1): 3}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

# In ems.
_ASCENT, _DESCENT, _SPACE = 0.8, 0.2, 0.25
_LEAST_SPACE = 0.17
_WIDEST_JOIN = 0.6
_LEAST_RISE = 0.17

# Twice as quick as `Span(...)`, and every word of a loose line is a span.
_new = tuple.__new__


def build_lines(blocks: list[Raw]) -> list[Line]:
    """The lines of MuPDF's text blocks, in the order in which they are drawn."""
    lines: list[Line | None] = []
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
                run += spans
                continue
            if run:
                lines.append(_line(run, run_block, run_direction))
            run, run_block, run_direction = spans, block["number"], direction
    if run:
        lines.append(_line(run, run_block, run_direction))
    return [line for line in lines if line]


def _turn(direction: tuple[float, float]) -> int:
    return _TURNS.get((round(direction[0]), round(direction[1])), 0)


def _turned(span: Raw, turn: int) -> Raw:
    x, y = span["origin"]
    return span | {"bbox": Box(*span["bbox"]).turned(turn), "origin": Box(x, y, x, y).turned(turn)}


def _continues(last: Raw, first: Raw) -> bool:
    """MuPDF also breaks lines at stacked indices, at accents, and where something is drawn."""
    gap = first["bbox"][0] - last["bbox"][2]
    if abs(gap) > 2 * last["size"]:
        return False
    size = max(last["size"], first["size"])
    if not -size < gap < _WIDEST_JOIN * size or last["text"].endswith("  "):
        return False
    smaller = min(last["size"], first["size"])
    shift = abs(first["origin"][1] - last["origin"][1])
    if smaller > 0.9 * size:
        most_shift = 0.55 if abs(gap) < 0.1 * size else 0.2
        return bool(shift < most_shift * size and gap > -0.6 * size and first["text"].strip())
    return bool(shift < 0.6 * size and smaller > 0.5 * size and gap < 0.35 * size)


def _line(run: list[Raw], block: int, direction: tuple[float, float]) -> Line | None:
    main = run[0] if len(run) == 1 else _sole_style(run) or _main(run)
    size, baseline, font = main["size"], main["origin"][1], main["font"]
    spans = _spans(run, size, baseline)
    text = SEAM.join([span[0] for span in spans])
    if (tidied := tidy(text)) != text:
        texts = tidied.split(SEAM)
        pairs = zip(spans, texts, strict=True)
        spans = [s if new == s.text else _new(Span, (new, *s[1:])) for s, new in pairs if new]
    if not spans:
        return None
    x0, x1 = spans[0].x0, spans[-1].x1
    y0, y1 = baseline - _ASCENT * size, baseline + _DESCENT * size
    turn, upright = 0, direction[0] > 0.99
    if not upright:
        turn = _turn(direction)
        x0, y0, x1, y1 = Box(x0, y0, x1, y1).turned(-turn)
    text, bold = tidied.replace(SEAM, ""), _style(font, main["flags"])[0]
    return _new(
        Line, (text, x0, y0, x1, y1, baseline, size, font, bold, tuple(spans), block, upright, turn)
    )


def _sole_style(run: list[Raw]) -> Raw | None:
    """The last word of a line that is all in one style, as most are."""
    last = run[0]
    font, size, baseline = last["font"], last["size"], last["origin"][1]
    for raw in run:
        if raw["text"] != " ":
            if raw["size"] != size or raw["origin"][1] != baseline or raw["font"] != font:
                return None
            last = raw
    return last


def _main(run: list[Raw]) -> Raw:
    """The span that gives a mixed line its style: that of most characters, unless indices."""
    lengths: dict[tuple[str, float, float], int] = {}
    examples = {}
    for raw in run:
        if (text := raw["text"]) != " ":
            style = raw["font"], raw["size"], raw["origin"][1]
            lengths[style] = lengths.get(style, 0) + len(text)
            examples[style] = raw
    commonest = max(lengths, key=lambda style: (lengths[style], style[2]))
    main = examples[commonest]
    _, size, baseline = commonest
    for (_, own_size, own_baseline), raw in examples.items():
        is_base = (
            1.12 * size < own_size < 2 * size and 0.1 < abs(own_baseline - baseline) / size < 1
        )
        if is_base and (lengths[commonest] < 9 or _is_wordless(main["text"])):
            return raw
    return main


def _is_wordless(text: str) -> bool:
    return not re.search(r"[A-Za-z]{2}", text)


def _spans(run: list[Raw], size: float, baseline: float) -> list[Span]:
    """A span's ends are those of its ink, so the gaps between spans show where cells part."""
    spans: list[Span] = []
    following, following_x0, needs_space = "", 0.0, False
    index, font, flags, bold, italic = len(run), "", -1, False, False
    least_space = _LEAST_SPACE * size
    for raw in reversed(run):  # backwards, as a space goes with the span before it
        index -= 1
        if (text := raw["text"]) == " " or not (ink := text.strip()):
            needs_space = True
            continue
        if (raw["color"] & _PALE == _PALE or not raw["alpha"]) and _is_padding(raw, run):
            continue
        if raw["flags"] != flags or raw["font"] != font:
            font, flags = raw["font"], raw["flags"]
            bold, italic = _style(font, flags)
        own_size = raw["size"]
        x0, _, x1, _ = raw["bbox"]
        if ink != text:
            leading = text.index(ink[0])
            x0 += leading * _SPACE * own_size
            x1 = max(x0, x1 - (len(text) - len(ink) - leading) * _SPACE * own_size)
        is_raised = False
        if (rise := baseline - raw["origin"][1]) and size:
            before = "".join([other["text"] for other in run[max(0, index - 2) : index]])
            text, is_raised = _shifted(text, before, following, rise / size, own_size / size)
        if not following:
            text = text.rstrip()
        elif (needs_space or following_x0 - x1 > least_space) and text[-1] != " " != following[0]:
            text += " "  # MuPDF adds none after a mathematical sign, or between its fragments
        spans.append(_new(Span, (text, x0, x1, own_size, font, bold, italic, is_raised)))
        following, following_x0, needs_space = text, x0, False
    spans.reverse()
    return spans


def _is_padding(raw: Raw, run: list[Raw]) -> bool:
    """Typesetters align a column by unseen digits, which would turn 96 into 096 or 960."""
    is_seen = any(o["color"] & _PALE != _PALE and o["alpha"] and o["text"].strip() for o in run)
    return is_seen and _is_wordless(raw["text"])


def _shifted(text: str, before: str, after: str, rise: float, scale: float) -> tuple[str, bool]:
    """The text of a span that is off the baseline, and whether it is a superscript."""
    # Some typesetters raise a citation without making it smaller.
    is_lifted = rise > 0.28 and len(text) < 12 and _is_wordless(text) and "." not in text
    if is_lifted or (rise > _LEAST_RISE and scale < 0.92):
        if _is_degree_sign(text.strip(), before, after):
            return text.replace(text.strip(), "°"), False
        return raised(text), True
    if rise < -0.08 and scale < 0.85 and before[-1:].isdecimal():
        return text.translate(_LOWERED), False
    return text, False


def _is_degree_sign(mark: str, before: str, after: str) -> bool:
    """Writers without a degree sign raise a ring, an "o" or a zero. 10⁰ is a power, though."""
    if mark in ("o", "O"):
        return before.rstrip()[-1:].isdecimal() or bool(re.match(r"[CF]\b", after))
    if mark == "0":
        return before[-1:].isdecimal() and not re.search(r"(?<![\d.])10$", before[-4:])
    return mark in ("◦", "∘", "˚", "°")


@lru_cache(maxsize=1024)
def _style(font: str, flags: int) -> tuple[bool, bool]:
    bold = bool(flags & _BOLD_FLAG or _BOLD_NAME.search(font))
    return bold, bool(flags & _ITALIC_FLAG or _ITALIC_NAME.search(font))
