"""The second stage of reading, the same for every format: blocks to sentences with citations."""

import re
from collections.abc import Iterator, Sequence

from litsift.articles.accents import with_composed_accents
from litsift.articles.citations import find_citations
from litsift.articles.draft import Block, Draft
from litsift.articles.records import UNKNOWN_GLYPH, Article, Citation, Part, Sentence
from litsift.articles.sections import part_of, run_in_heading
from litsift.articles.sentences import sentence_spans
from litsift.articles.typography import RAISED_DIGITS

UNKNOWN_GLYPH_WARNING = "A symbol next to a number could not be read: check the original."
OCR_WARNING = "The numbers were recognised from an image: check the original."

# Private-use characters are symbols of some font, and as unreadable as U+FFFD.
_GLYPH = rf"[{UNKNOWN_GLYPH}\ue000-\uf8ff]"
_NUMBER = rf"[\d{RAISED_DIGITS}]"
_GLYPH_AT_NUMBER = re.compile(rf"{_NUMBER}[ .(]?{_GLYPH}|{_GLYPH}[ .(]{{0,2}}{_NUMBER}")
_DIGIT = re.compile(r"\d")


def assemble(draft: Draft) -> Article:
    """Find the draft's citations and split its blocks into sentences."""
    draft = with_composed_accents(draft)
    marks = find_citations(draft.blocks, draft.references)
    sentences: list[Sentence] = []
    for paragraph, (block, part) in enumerate(zip(draft.blocks, _parts(draft), strict=True)):
        sentences += _sentences(block, marks[paragraph], part, paragraph, draft.ocr)
    return Article(
        format=draft.format,
        metadata=draft.metadata,
        sentences=tuple(sentences),
        references=draft.references,
        related=draft.related,
        notes=draft.notes,
        ocr=draft.ocr,
        warnings=draft.warnings,
    )


def _parts(draft: Draft) -> Iterator[Part]:
    running: Part = "other"
    for block in draft.blocks:
        if block.kind == "abstract":
            yield "abstract"
        elif not block.headings:
            yield "other"
        else:
            part = part_of(block.headings[0])
            # A PDF may not show a heading's level: "Patients" after "Methods" is still methods.
            if part != "other" or draft.format != "pdf" or running in ("abstract", "introduction"):
                running = part
            yield running


def _sentences(
    block: Block, marks: Sequence[Citation], part: Part, paragraph: int, ocr: bool
) -> Iterator[Sentence]:
    text, page, turns = block.text, block.page, block.page_turns
    section = block.headings[-1] if block.headings else None
    is_prose = block.kind in ("abstract", "body")
    is_doubtful = ocr or UNKNOWN_GLYPH in text or not (text.isascii() or text.isprintable())
    next_turn = next_mark = 0
    for start, end in [(0, len(text))] if block.row else sentence_spans(text, marks):
        if is_prose and (run_in := run_in_heading(text, start)) and run_in[1] < len(text):
            section, start = run_in
            if start >= end:
                continue
        while next_turn < len(turns) and turns[next_turn][0] <= start:
            page = turns[next_turn][1]
            next_turn += 1
        citations = []
        while next_mark < len(marks) and (mark := marks[next_mark]).start < end:
            next_mark += 1
            citations.append(
                Citation(
                    start=max(0, mark.start - start),
                    end=max(0, mark.end - start),
                    references=mark.references,
                )
            )
        yield Sentence(
            text=text[start:end],
            kind=block.kind,
            page=page,
            section=section,
            part=part,
            paragraph=paragraph,
            citations=tuple(citations),
            row=block.row,
            warnings=_warnings(text[start:end], ocr) if is_doubtful else (),
        )


def _warnings(text: str, ocr: bool) -> tuple[str, ...]:
    warnings = []
    if _GLYPH_AT_NUMBER.search(text):
        warnings.append(UNKNOWN_GLYPH_WARNING)
    if ocr and _DIGIT.search(text):
        warnings.append(OCR_WARNING)
    return tuple(warnings)
