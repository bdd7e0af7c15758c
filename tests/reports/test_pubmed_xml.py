import io

import pytest
from lxml import etree
from pubmed_samples import comment, target

from litsift.reports.pubmed_xml import write_pubmed_xml
from litsift.store.ref_source import row_ref_source

PLACE = {"journal": "J. Invent. Med.", "year": 2021, "volume": "14"}
TRIAL = target(**PLACE, issue="2", first_page="236", last_page="246", doi="10.5555/t", pmid="1")
LETTER = comment(TRIAL, **PLACE, month=5, first_page="388", doi="10.5555/l", pmid="2")
REPLY = comment(TRIAL, target(doi="10.5555/L"), source="/in/reply.xml", doi="10.5555/r", pmid="3")
BARE = comment(target(text="<b>Lee\x00 & co", confidence="check"), source="/in/\udcff.pdf")


def written(rows, **options):
    stream = io.BytesIO()
    held_back = write_pubmed_xml(rows, stream, **options)
    return etree.fromstring(stream.getvalue()), held_back


def links(root):
    return {
        record.findtext("PMID"): [
            (link.get("RefType"), link.findtext("PMID"))
            for link in record.iter("CommentsCorrections")
        ]
        for record in root.iter("MedlineCitation")
    }


def test_every_link_has_its_reciprocal_and_every_article_one_record():
    root, _ = written([LETTER, LETTER | {"source": "/in/letter.pdf"}, REPLY])
    assert len(root) == 3
    assert links(root) == {
        "1": [("CommentIn", "2"), ("CommentIn", "3")],
        "2": [("CommentOn", "1"), ("CommentIn", "3")],
        "3": [("CommentOn", "1"), ("CommentOn", "2")],
    }


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (TRIAL, "J Invent Med. 2021;14(2):236-46. doi: 10.5555/t."),
        (LETTER, "J Invent Med. 2021 May;14:388. doi: 10.5555/l."),
        (target(**PLACE, first_page="98", last_page="104"), "J Invent Med. 2021;14:98-104."),
        (target(doi="10.5555/t"), "doi: 10.5555/t."),
        (target(year=2021), "As printed."),
        (TRIAL | {"ref_source": "PubMed's own."}, "PubMed's own."),
    ],
)
def test_ref_source(row, expected):
    assert row_ref_source(row) == expected


def test_links_to_check_wait_for_a_decision_or_carry_a_note():
    doubtful = TRIAL | {"confidence": "check"}
    root, held_back = written([comment(doubtful), comment()])
    assert (len(root), held_back) == (0, 1)
    root, held_back = written([comment(doubtful | {"decision": "accept"})])
    assert (len(root), held_back, root.findtext(".//Note")) == (2, 0, None)
    root, _ = written([comment(doubtful)], unchecked=True)
    assert root.xpath("//Note/text()") == ["Not checked. A reason."] * 2


def test_text_stays_text_and_no_pmid_is_made_up():
    root, _ = written([BARE], unchecked=True)
    assert root.findtext(".//RefSource") == "<b>Lee\ufffd & co"
    assert root.xpath("//PMID/text()") == []


def test_it_is_valid_against_nlms_dtd(corpus):
    dtd = etree.DTD(str(corpus / "medline/dtd/pubmed_250101.dtd"))
    root, _ = written([LETTER, REPLY, BARE], unchecked=True)
    dtd.assertValid(root)
    root.find(".//CommentsCorrectionsList").clear()
    assert not dtd.validate(root)
