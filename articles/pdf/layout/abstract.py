"""Finds the abstract: under its heading, or unheaded between the title and the body."""

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box, same_size
from litsift.articles.pdf.layout.roles import BodyStyle, Passage, is_prose

_LONGEST = 4500  # characters
_LABEL_ENDS = ":.—–-|"


def opening_label(text: str) -> tuple[str, str]:
    """A label such as "Abstract." or "Results:" that opens the text, and the text after it."""
    for cue in (cues.ABSTRACT, cues.ABSTRACT_LABEL):
        if text[0].isupper() and (found := cue.match(text)):
            rest = text[found.end() :].lstrip()
            is_spaced = text[found.end() : found.end() + 1].isspace()
            if rest and (rest[0] in _LABEL_ENDS or (is_spaced and rest[0].isupper())):
                return found[0], rest.lstrip(_LABEL_ENDS[0:2] + "| ").removeprefix("—").lstrip()
    return "", text


def mark_abstract(passages: list[Passage], body: BodyStyle) -> None:
    """Give the role to the abstract's paragraphs and labels; translations count too."""
    title = next((i for i, passage in enumerate(passages) if passage.role == "title"), 0)
    found, prose = False, 0
    for index, passage in enumerate(passages):
        if passage.box.page > passages[title].box.page + 2 or prose > 4000:
            break
        if passage.role not in ("abstract", "title") and _opens_abstract(passage.box, prose):
            _extend(passages, index, body)
            found = True
        prose += len(passage.box.text) if passage.role == "body" else 0
    if not found and (start := _unheaded_start(passages, title, body)) is not None:
        _extend(passages, start, body)


def _opens_abstract(box: Box, prose_before: int) -> bool:
    label = opening_label(box.text)[0] or box.text
    # "Summary" also heads the last section of a short article.
    return cues.is_heading(cues.ABSTRACT, label) and (
        prose_before < 1000 or "summary" not in label.lower()
    )


def _unheaded_start(passages: list[Passage], title: int, body: BodyStyle) -> int | None:
    """The first prose, if it has a label, type of its own, or the introduction after it."""
    for index in range(title, min(title + 40, len(passages))):
        box, role = passages[index].box, passages[index].role
        if cues.is_heading(cues.MAIN_HEADING, box.text) or cues.SALUTATION.match(box.text):
            return None
        if role not in ("body", "note") or len(box.text) < 100 or not is_prose(box):
            continue
        is_note = cues.NOTE.match(box.text) or cues.plainness(box.text) < 0.87
        if role == "note" and is_note and not opening_label(box.text)[0]:
            continue
        closed = any(_closes(p.box) for p in passages[index + 1 : index + 4])
        stands_out = not body.matches(box) and passages[title].role == "title"
        return index if closed or stands_out or opening_label(box.text)[0] else None
    return None


def _closes(box: Box) -> bool:
    heading = cues.bare_heading(box.text[:40]).lower()
    return heading == "introduction" or cues.KEYWORDS.match(box.text) is not None


def _extend(passages: list[Passage], start: int, body: BodyStyle) -> None:
    """The abstract runs on while its type stays the same, up to a heading that is not a label."""
    last: Box | None = None
    labelled, length = False, 0
    for passage in passages[start : start + 60]:
        box = passage.box
        is_label = cues.is_heading(cues.ABSTRACT_LABEL, box.text)
        if last and _ends_abstract(passage, is_label, labelled) or length > _LONGEST:
            break
        if is_label and last is None and _closes(box) and body.size < box.size - 1:
            break
        if is_label or cues.is_heading(cues.ABSTRACT, box.text):
            passage.role, labelled = "abstract", labelled or is_label
        elif _is_abstract_text(passage, last):
            has_label = bool(cues.ABSTRACT_LABEL.fullmatch(opening_label(box.text)[0]))
            if last and not (has_label or labelled or _follows_on(passage, last, body)):
                break
            passage.role, last = "abstract", box
            labelled, length = labelled or has_label, length + len(box.text)
        elif last and passage.role == "body":
            break
        if last and labelled and _is_conclusion(passages, passage, last, body):
            labelled = False


def _is_conclusion(passages: list[Passage], passage: Passage, last: Box, body: BodyStyle) -> bool:
    return (
        passage.box is last and cues.ends_sentence(last.text) and last.text[:7].lower() == "conclus"
    )


def _ends_abstract(passage: Passage, is_label: bool, labelled: bool) -> bool:
    text = passage.box.text
    if is_label:
        opens_body = cues.bare_heading(text).lower() in ("introduction", "background")
        return opens_body or not labelled or text[0].isdigit()
    return passage.role == "heading" or cues.KEYWORDS.match(text) is not None


def _is_abstract_text(passage: Passage, last: Box | None) -> bool:
    box = passage.box
    if passage.role in ("caption", "title") or cues.NOTE.match(box.text):
        return False
    if last is None:
        return (
            is_prose(box)
            and passage.role != "front"
            and (cues.plainness(box.text) > 0.85 or passage.role != "note")
        )
    return same_size(last.size, box.size) and (is_prose(box) or not passage.box.opens_stack)


def _follows_on(passage: Passage, last: Box, body: BodyStyle) -> bool:
    box = passage.box
    if not cues.ends_sentence(last.text):
        return True
    if not box.opens_stack:
        return body.matches(last) or not body.matches(box)
    is_below = box.page == last.page and 0 < box.y0 - last.y1 < 2 * box.size
    same_width = abs(box.x1 - last.x1) < 4 * box.size
    return box.font == last.font and (not body.matches(box) or (is_below and same_width))
