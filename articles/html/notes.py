"""Footnotes, and the boxes in which a publisher points at another article."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from urllib.parse import unquote

from litsift.articles.html.outline import Placed
from litsift.articles.html.passages import Passage, joined
from litsift.articles.html.phrases import heading_kind, phrase
from litsift.articles.html.prose import is_note
from litsift.articles.identifiers import doi_in, pmid_in
from litsift.articles.records import Reference, RelatedArticle
from litsift.articles.references import parse_reference

_MOST_LINKED = 3  # a longer list is a set of recommendations
_SHORTEST_TITLE = 25
_RELATIONS = ("comment-on", "refers-to", "commentary", "companion", "similar")
_QUERY = re.compile(r"[?#&].*")


def read_notes(placed: list[Placed], taken: set[Passage]) -> tuple[str, ...]:
    notes = (
        passage.text
        for passage, _, use in placed
        if passage not in taken and not passage.level and len(passage.text) > 15
        if use == "note" or (use != "clutter" and is_note(passage))
    )
    return tuple(dict.fromkeys(notes))


def read_related(placed: list[Placed], taken: set[Passage]) -> tuple[RelatedArticle, ...]:
    """The articles named after a lead such as "This is a comment on" or "Related article"."""
    related: dict[str, RelatedArticle] = {}
    for box in _boxes(placed, taken):
        if lead := _lead(box.text):
            relation, words = lead
            for reference in _named_in(box, words.end()):
                link = RelatedArticle(relation=relation, reference=reference)
                related.setdefault(reference.text, link)
    return tuple(related.values())


def _named_in(box: Passage, start: int) -> Iterator[Reference]:
    """One article for each linked title, or else the one that the text cites."""
    titles = [
        span
        for span in box.spans
        if span.kind == "link"
        and span.start >= start
        and _is_title(box.text[span.start : span.end])
    ]
    if len(titles) > _MOST_LINKED:
        return
    cuts = [start, *(title.start for title in titles[1:]), len(box.text)]
    references = [parse_reference(box.text[a:b].strip(" :.,–—-")) for a, b in pairwise(cuts)]
    if not titles:
        yield from (r for r in references if r.doi or (r.volume and r.first_page))
    for title, reference in zip(titles, references, strict=False):
        printed = box.text[title.start : title.end].strip(' “”".')
        yield _linked(reference, printed, title.element.get("href", ""))


def _is_title(link_text: str) -> bool:
    return len(link_text) >= _SHORTEST_TITLE and " " in link_text


def _lead(text: str) -> tuple[str, re.Match[str]] | None:
    return next(((name, lead) for name in _RELATIONS if (lead := phrase(name).match(text))), None)


def _boxes(placed: list[Placed], taken: set[Passage]) -> list[Passage]:
    boxes: list[Passage] = []
    for is_box, items in groupby(placed, lambda item: item.use == "related"):
        passages = [item.passage for item in items if item.passage not in taken]
        if is_box and passages:
            leads = [at for at, p in enumerate(passages) if _lead(p.text)]
            boxes += (joined(passages[a:b][:20]) for a, b in pairwise([*leads, len(passages)]))
            continue
        for at, passage in enumerate(passages):
            if len(passage.text) < 600 and phrase("comment line").match(passage.text):
                is_lead_alone = len(passage.text) < 40 and not heading_kind(passage.text)
                if "foreign" not in passage.roles and (is_lead_alone or is_note(passage)):
                    boxes.append(joined(passages[at : at + 1 + is_lead_alone]))
    return boxes


def _linked(reference: Reference, printed: str, href: str) -> Reference:
    address = _QUERY.sub("", unquote(href))
    is_citation = bool(doi_in(printed) or parse_reference(printed).first_page)
    return replace(
        reference,
        title=reference.title if is_citation else printed,
        doi=reference.doi or doi_in(address),
        pmid=reference.pmid or pmid_in(address),
    )
