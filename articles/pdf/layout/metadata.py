"""Reads what an article says about itself from its first page, running heads and cover sheet."""

from litsift.articles.pdf.layout.hyphens import LineJoiner
from litsift.articles.pdf.layout.roles import Passage
from litsift.articles.records import Metadata


def read_metadata(passages: list[Passage], imprint: list[str], joiner: LineJoiner) -> Metadata:
    title = joiner.join("\n".join(p.box.text for p in passages if p.role == "title"))
    return Metadata(title=title or None)
