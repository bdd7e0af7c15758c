"""An `Article` laid out for reading on a terminal."""

import shutil
import textwrap
from collections.abc import Iterator

from litsift.articles.records import Article, Sentence

_WIDEST = 110


def outline(article: Article) -> str:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    return "\n".join(
        textwrap.fill(text, width, initial_indent=margin, subsequent_indent=" " * len(margin))
        for margin, text in _entries(article)
    )


def _entries(article: Article) -> Iterator[tuple[str, str]]:
    """A margin and a text for each line."""
    metadata = article.metadata
    source = (metadata.journal, metadata.year, metadata.doi, article.format, article.ocr and "OCR")
    yield "", metadata.title or "(no title found)"
    yield "", "; ".join(metadata.authors) or "(no authors found)"
    yield "", ", ".join(str(part) for part in source if part)
    yield from (("warning: ", warning) for warning in article.warnings)
    yield from (("note: ", note) for note in article.notes)
    section = None
    for sentence in article.sentences:
        if sentence.section != section:
            section = sentence.section
            yield from (("", ""), ("# ", section or "(no heading)"))
        yield from _sentence(sentence)
    if article.references:
        yield from (("", ""), ("# ", "References"))
    for number, reference in enumerate(article.references, 1):
        yield f"{number:>4}. ", reference.text


def _sentence(sentence: Sentence) -> Iterator[tuple[str, str]]:
    page = f"p{sentence.page}" if sentence.page else ""
    kind = "" if sentence.kind == "body" else sentence.kind
    cites = ", ".join(str(index + 1) for index in sentence.cites)
    margin = f"{page:>4} {kind:<9}"
    yield margin, f"{sentence.text}  [cites {cites}]" if cites else sentence.text
    yield from ((" " * len(margin) + "warning: ", warning) for warning in sentence.warnings)
