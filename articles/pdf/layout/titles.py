"""Finds an article's title among the paragraphs of its first page."""

import re

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box, same_size
from litsift.articles.pdf.layout.names import names_in, read_names

_BANNER = re.compile(
    r"(?i)(?:the )?(?:\w+ ){0,2}(?:journal|annals|archives|proceedings|revista) (?:of|de|for)\b"
    r"|contents lists|journal homepage|available online|www\.|https?:|sciencedirect|elsevier$"
)
_SIGNED = 1.3  # how much names or a salutation under it count for a title
_WORD = re.compile(r"[^\W\d_]{2,}")
_NOT_TITLES = (
    cues.RUBRIC,
    cues.MAIN_HEADING,
    cues.BACK_HEADING,
    cues.ABSTRACT,
    cues.ABSTRACT_LABEL,
)


def could_be_title(box: Box) -> bool:
    """Words that are not a caption, a note, the journal's banner or a usual heading."""
    text = box.text
    return (
        4 < len(text) < 400
        and _WORD.search(text) is not None
        and not (cues.CAPTION.match(text) or cues.NOTE.match(text) or _BANNER.match(text))
        and not any(cues.is_heading(cue, text) for cue in _NOT_TITLES)
        and not ("@" in text or cues.SALUTATION.match(text))
    )


def _is_signed(following: list[Box]) -> bool:
    """Whether authors' names or a salutation are among the paragraphs under a title."""
    return any(names_in(box) or cues.SALUTATION.match(box.text) for box in following)


def main_title(boxes: list[Box], body_size: float, heads: str) -> int | None:
    """The largest words of the first page, more so with authors or a salutation under them."""
    first_page = next((box.page for box in boxes if len(box.text) > 40), 0)
    heads = heads.lower()
    best, best_score, end = None, 0.0, 0
    for index, box in enumerate(boxes):
        if box.page > first_page:
            break
        is_plain = box.size < 1.1 * body_size and not box.bold
        if index < end or box.size < 0.95 * body_size or (is_plain and _reads_as_prose(box)):
            continue
        if not could_be_title(box):
            continue
        title = title_at(boxes, index)
        end = index + len(title)
        text = " ".join(" ".join(part.text for part in title).split())
        score = _prominence(box, text, body_size, heads) * (0.9 if is_plain else 1)
        if score * _SIGNED < best_score:
            continue
        if _is_signed(boxes[end : end + 3]):
            score *= _SIGNED
        elif is_plain and (len(text) > 150 or index > 8):
            continue
        elif read_names(text):
            score *= 0.7
        if score > best_score * 1.02:
            best, best_score = index, score
    return best


def _reads_as_prose(box: Box) -> bool:
    return len(box.lines) > 4 or box.text[0].islower() or cues.ends_sentence(box.text)


def _prominence(box: Box, text: str, body_size: float, heads: str) -> float:
    """A banner may be larger than the title, but is short and comes back in the running heads."""
    words = len(_WORD.findall(text))
    score = min(box.size, 2.6 * body_size) * (1.1 if box.bold else 1) * min(1, 0.4 + 0.15 * words)
    return score * 0.7 if words < 7 and text.lower() in heads else score


def title_at(boxes: list[Box], index: int) -> list[Box]:
    """A centred or widely spaced title comes as several paragraphs."""
    title = [boxes[index]]
    for box in boxes[index + 1 : index + 6]:
        if not _continues_title(title[-1], box):
            break
        title.append(box)
    return title


def _continues_title(above: Box, box: Box) -> bool:
    is_display = min(above.size, box.size) > 16 and above.font == box.font
    return (
        (above.page, above.bold) == (box.page, box.bold)
        and (same_size(above.size, box.size) or is_display)
        and (above.font == box.font or box.text[0].islower() or above.text[-1].islower())
        and -3 < box.y0 - above.y1 < 1.3 * box.size
        and len(box.text) < 200
        and not (read_names(box.text) and (box.opens_stack or "," in box.text or "." in box.text))
    )
