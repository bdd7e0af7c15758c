from dataclasses import replace

import pytest

from litsift.articles import ReadOptions
from litsift.articles.assemble import assemble
from litsift.articles.read import read_drafts
from litsift.articles.references import parse_reference
from litsift.articles.to_json import article_json

FOLDER = "reading/jats"


@pytest.fixture(scope="module")
def drafts(corpus):
    paths = sorted((corpus / FOLDER).glob("*.xml"))
    return {path: read_drafts(path.read_bytes(), ReadOptions())[0] for path in paths}


def rows(drafts):
    return [{"source": str(path)} | article_json(assemble(d)) for path, d in drafts.items()]


def test_jats_against_itself(drafts, score):
    figures = score("reading", FOLDER, rows(drafts))
    for measure in ("prose", "references", "fields", "links"):
        assert figures[measure]["f"] >= 0.99, measure
    assert figures["numbers_kept"] >= 0.99


def test_citations_and_fields_are_found_again_from_the_text_alone(drafts, score):
    untagged = {
        path: replace(
            draft,
            blocks=tuple(block._replace(links=()) for block in draft.blocks),
            references=tuple(parse_reference(r.text, r.label) for r in draft.references),
        )
        for path, draft in drafts.items()
    }
    figures = score("reading", FOLDER, rows(untagged))
    assert figures["links"]["f"] >= 0.96
    assert figures["fields"]["f"] >= 0.96
