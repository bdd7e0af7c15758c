"""An `Article` as the JSON object that `litsift inspect` prints."""

from dataclasses import asdict
from typing import Any

from litsift.articles.records import Article, Reference


def article_json(article: Article) -> dict[str, Any]:
    return {
        "format": article.format,
        "metadata": asdict(article.metadata),
        "sentences": [
            {
                "text": sentence.text,
                "kind": sentence.kind,
                "page": sentence.page,
                "section": sentence.section,
                "part": sentence.part,
                "cites": sentence.cites,
                "row": sentence.row and vars(sentence.row),
                "warnings": sentence.warnings,
            }
            for sentence in article.sentences
        ],
        "references": [_reference_json(reference) for reference in article.references],
        "related": [
            {"relation": link.relation} | _reference_json(link.reference)
            for link in article.related
        ],
        "notes": article.notes,
        "ocr": article.ocr,
        "warnings": article.warnings,
    }


def _reference_json(reference: Reference) -> dict[str, Any]:
    return vars(reference) | {"first_author": reference.first_author}
