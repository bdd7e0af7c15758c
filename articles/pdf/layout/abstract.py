"""Finds the abstract: under its heading, or unheaded between the title and the body."""

import re

from litsift.articles.pdf.layout import cues
from litsift.articles.pdf.layout.boxes import Box, same_size
from litsift.articles.pdf.layout.notes import is_affiliation
from litsift.articles.pdf.layout.passages import BodyStyle, Passage, is_prose

_LONGEST = 4500  # characters
_AFTER_LABEL = re.compile(r" ?[:|—]\s*|\.\s+|\s[–-]\s")
_BEFORE_CAPITAL = re.compile(r"\s(?=[A-Z])")


def opening_label(text: str, box: Box) -> tuple[str, str]:
    """A label such as "Abstract." or "Results:" that opens the box's text, and what follows it."""
    found = text[:1].isupper() and (cues.ABSTRACT.match(text) or cues.ABSTRACT_LABEL.match(text))
    if not found:
        return "", text
    label = found[0]
    end = _AFTER_LABEL.match(text, found.end())
    # Without a stop only its type shows a label: "Patients A and B" is a sentence.
    if not end and any(span.text.strip().endswith(label) for span in box.lines[0].spans[:3]):
        end = _BEFORE_CAPITAL.match(text, found.end())
    if not end and (label.isupper() or cues.ABSTRACT.fullmatch(label)):
        end = _BEFORE_CAPITAL.match(text, found.end())
    return (label, text[end.end() :]) if end else ("", text)


def mark_abstract(passages: list[Passage], body: BodyStyle) -> None:
    """Give the role to the abstract's paragraphs and labels; translations count too."""
    title = next((i for i, passage in enumerate(passages) if passage.role == "title"), 0)
    found, prose = False, 0
    for index, passage in enumerate(passages):
        if passage.box.page > passages[title].box.page + 2 or prose > 4000:
            break
        if passage.role not in ("abstract", "title") and _opens_abstract(passage.box, prose):
            _extend(passages[index : index + 60], body)
            found = True
        prose += len(passage.box.text) if passage.role == "body" else 0
    if not found and (start := _unheaded_start(passages, title, body)) is not None:
        _extend(passages[start : start + 60], body)


def _label(box: Box) -> str:
    return opening_label(box.text, box)[0]


def _opens_abstract(box: Box, prose_before: int) -> bool:
    label = _label(box) or box.text
    # "Summary" also heads the last section of a short article.
    is_closing = prose_before > 1000 and "summary" in label[:20].lower()
    return cues.is_heading(cues.ABSTRACT, label) and not is_closing


def _unheaded_start(passages: list[Passage], title: int, body: BodyStyle) -> int | None:
    """The first prose, if it has a label, type of its own, or the introduction after it."""
    for index in range(title, min(title + 40, len(passages))):
        passage = passages[index]
        box = passage.box
        if cues.is_heading(cues.MAIN_HEADING, box.text) or cues.SALUTATION.match(box.text):
            return None
        if len(box.text) < 100 or not _is_running_text(passage):
            continue
        if passage.role == "note" and cues.plainness(box.text) < 0.87 and not _label(box):
            continue
        is_closed = any(_closes(other.box) for other in passages[index + 1 : index + 4])
        stands_out = not body.matches(box) and passages[title].role == "title"
        return index if is_closed or stands_out or _label(box) else None
    return None


def _is_running_text(passage: Passage) -> bool:
    """An abstract in small type has been taken for a note so far."""
    box = passage.box
    if passage.role == "note":
        return is_prose(box) and not (cues.NOTE.match(box.text) or is_affiliation(box))
    return passage.role == "body"


def _closes(box: Box) -> bool:
    heading = cues.bare_heading(box.text[:40]).lower()
    return heading == "introduction" or cues.KEYWORDS.match(box.text) is not None


def _extend(passages: list[Passage], body: BodyStyle) -> None:
    """The abstract runs on while its type stays the same, up to a heading that is not a label."""
    last: Box | None = None
    in_structure, length = False, 0  # between a first label and the end of the conclusion
    for passage in passages:
        box = passage.box
        is_label = cues.is_heading(cues.ABSTRACT_LABEL, box.text)
        if length > _LONGEST or (last and _ends_abstract(passage, is_label, in_structure)):
            break
        if is_label and _closes(box) and box.size > body.size + 1:
            break
        if is_label or cues.is_heading(cues.ABSTRACT, box.text):
            passage.role, in_structure = "abstract", in_structure or is_label
        elif _is_alike(passage, last) if last else _is_running_text(passage):
            in_structure = in_structure or cues.ABSTRACT_LABEL.fullmatch(_label(box)) is not None
            if last and not (in_structure or _follows_on(box, last, body)):
                break
            passage.role, last, length = "abstract", box, length + len(box.text)
            if box.text[:7].lower() == "conclus" and cues.ends_sentence(box.text):
                in_structure = False
        elif last and passage.role == "body":
            break


def _ends_abstract(passage: Passage, is_label: bool, in_structure: bool) -> bool:
    text = passage.box.text
    if is_label:
        opens_body = cues.bare_heading(text).lower() in ("introduction", "background")
        return opens_body or not in_structure or text[0].isdigit()
    return passage.role == "heading" or cues.KEYWORDS.match(text) is not None


def _is_alike(passage: Passage, last: Box) -> bool:
    box = passage.box
    if passage.role in ("caption", "title") or cues.NOTE.match(box.text):
        return False
    return same_size(last.size, box.size) and (is_prose(box) or not box.opens_stack)


def _follows_on(box: Box, last: Box, body: BodyStyle) -> bool:
    """Where the abstract is set like the body, only its place on the page tells them apart."""
    if not cues.ends_sentence(last.text):
        return True
    if not box.opens_stack:
        return body.matches(last) or not body.matches(box)
    is_below = box.page == last.page and 0 < box.y0 - last.y1 < 2 * box.size
    same_width = abs(box.x1 - last.x1) < 4 * box.size
    return box.font == last.font and (not body.matches(box) or (is_below and same_width))
