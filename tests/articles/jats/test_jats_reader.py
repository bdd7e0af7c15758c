import pytest
from jats_files import ENTRY, article, sub_article, xref

from litsift.articles import DocumentError, read_articles
from litsift.articles.assemble import OCR_WARNING, UNKNOWN_GLYPH_WARNING
from litsift.articles.jats.reader import NO_BODY_WARNING
from litsift.articles.records import Metadata


def read_all(xml):
    return read_articles(xml.encode())


def read(*body, **parts):
    (only,) = read_all(article(*body, **parts))
    return only


def math(markup):
    return f"<inline-formula><mml:math>{markup}</mml:math></inline-formula>"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("a\n  <italic>b </italic> c<!-- d -->e<?pi f?>", "a b ce"),
        ("10<sup>−9</sup> and 10<sup>0.5</sup>", "10⁻⁹ and 10^(0.5)"),
        ("5<sup>o</sup> of CO<sub>2</sub>, log<sub>10</sub>5", "5° of CO2, log₁₀5"),
        (math("<mml:mo>−</mml:mo><mml:mn>2.8</mml:mn>"), "−2.8"),
        (
            math("<mml:mn>3</mml:mn><mml:mfrac><mml:mn>1</mml:mn><mml:mn>2</mml:mn></mml:mfrac>"),
            "3 1/2",
        ),
        (math("<mml:msup><mml:mn>2</mml:mn><mml:mo>∘</mml:mo></mml:msup>"), "2°"),
        (r"<alternatives><graphic/><tex-math>$1.5\pm0.2$</tex-math></alternatives>", "1.5±0.2"),
        ("a<disp-formula><label>(1)</label>x = 2</disp-formula>b", "a x = 2 b"),
        (
            "In<element-citation><year>2004</year><volume>12</volume></element-citation>",
            "In 2004 12",
        ),
        ('Fig. S<xref ref-type="fig" rid="f1">1</xref>', "Fig. S1"),
        (f"10 mm.{xref(1)}{xref(2)}", "10 mm.¹,²"),
        (f"in 20{xref(1)}, {xref(3)}", "in 20¹, ³"),
        (f"seen [{xref(1)}{xref(2)}]", "seen [1,2]"),
        (f"seen [{xref(1)}, {xref(2, ' 2 ')} ]", "seen [1, 2 ]"),
        (f"seen {xref(4, '')}", "seen [4]"),
    ],
)
def test_running_text(markup, text):
    assert [sentence.text for sentence in read(f"<p>{markup}</p>").sentences] == [text]


def test_a_sign_set_as_a_picture_is_flagged():
    (sentence,) = read("<p>It was <inline-graphic/>2 mm.</p>").sentences
    assert sentence.warnings == (UNKNOWN_GLYPH_WARNING,)


def test_text_outside_any_paragraph_is_kept():
    assert read("<sec>It moved.</sec>").sentences[0].text == "It moved."


def test_links_and_ranges():
    body = f"<p>It rose.<sup>{xref(1)}–{xref(3)}</sup> It fell [{xref(5)}].</p>"
    assert [sentence.cites for sentence in read(body).sentences] == [(0, 1, 2), (4,)]


def test_kinds_and_sections():
    found = read(
        "<sec><title>Results</title><sec><title>Shifts</title><p>It <fig><label>Figure 1</label>"
        "<caption><title>A mask</title><p>From above.</p></caption></fig>moved.</p>"
        "<list><list-item><p>An item.</p></list-item></list></sec></sec>",
        meta="<abstract><sec><title>Aim</title><p>To see.</p></sec></abstract>"
        '<abstract abstract-type="toc"><p>A blurb.</p></abstract>',
        back="<ack><p>Thanks.</p></ack>",
    )
    assert [(s.text, s.kind, s.section, s.part) for s in found.sentences] == [
        ("To see.", "abstract", "Aim", "abstract"),
        ("It moved.", "body", "Shifts", "results"),
        ("Figure 1. A mask", "caption", "Shifts", "results"),
        ("From above.", "caption", "Shifts", "results"),
        ("An item.", "body", "Shifts", "results"),
        ("Thanks.", "body", "Acknowledgements", "back"),
    ]


@pytest.mark.parametrize(
    "table",
    [
        '<table><thead><tr><td>Arm</td><td colspan="2">Shift</td></tr></thead><tbody><tr>'
        '<td rowspan="2">Mask</td><td>1</td><td>2</td></tr><tr><td>3</td><td>4<break/>5</td></tr>'
        "</tbody></table>",
        '<table><tgroup><colspec colname="a"/><colspec colname="b"/><colspec colname="c"/><thead>'
        '<row><entry>Arm</entry><entry namest="b" nameend="c">Shift</entry></row></thead><tbody>'
        '<row><entry morerows="1">Mask</entry><entry>1</entry><entry>2</entry></row>'
        "<row><entry>3</entry><entry>4<break/>5</entry></row></tbody></tgroup></table>",
    ],
)
def test_tables(table):
    found = read(
        f"<p>See.</p><table-wrap><label>Table 1</label><caption><p>Shifts</p></caption>{table}"
        "<table-wrap-foot><fn><p>In mm.</p></fn></table-wrap-foot></table-wrap>"
    )
    _, row = (sentence.row for sentence in found.sentences if sentence.kind == "table")
    assert (row.cells, row.headers) == (("", "3", "4 5"), ("Arm", "Shift", "Shift"))
    assert (row.group, row.caption, row.footnote) == ("Mask", "Table 1. Shifts", "In mm.")


def test_a_table_that_is_only_a_picture_is_reported():
    assert "images" in read("<p>See.</p><table-wrap><graphic/></table-wrap>").warnings[0]


def test_a_tagged_reference_is_written_out():
    reference = read().references[1]
    assert reference.text == "Roe A, Poe B, et al. Masks. J Mask Res. 2004;2(3):45-49"
    assert (reference.label, reference.authors, reference.pmid) == ("2", ("Roe", "Poe"), "123")


@pytest.mark.parametrize(
    "markup",
    [
        "<mixed-citation>Roe A. Masks. J Mask Res 2004;12:45.</mixed-citation>",
        "<citation>Roe A. Masks. <italic>J Mask Res</italic> <year>2004</year>;12:45.</citation>",
        "<label>1</label><mixed-citation>1 Roe A. Masks. J Mask Res 2004;12:45.</mixed-citation>",
        "<mixed-citation><name><surname>Roe</surname><given-names>A</given-names></name>. Masks."
        "<source>J Mask Res</source> 2004;<volume>12</volume>:45.</mixed-citation>",
        "<note><p>Roe A. Masks. J Mask Res 2004;12:45.</p></note>",
        "<citation-alternatives><element-citation><volume>12</volume></element-citation>"
        "<mixed-citation>Roe A. Masks. J Mask Res 2004;12:45.</mixed-citation>"
        "</citation-alternatives>",
    ],
)
def test_other_forms_of_reference(markup):
    (reference,) = read(refs=f"<ref>{markup}</ref>").references
    assert reference.text == "Roe A. Masks. J Mask Res 2004;12:45."
    assert (reference.first_author, reference.year, reference.volume) == ("Roe", 2004, "12")
    assert reference.first_page == "45"


def test_metadata():
    meta = (
        '<article-id pub-id-type="doi">10.5555/a1</article-id><article-categories><subj-group>'
        '<subject>Letters</subject></subj-group><subj-group subj-group-type="Discipline">'
        "<subject>Physics</subject></subj-group></article-categories><title-group><article-title>"
        "On <italic>masks</italic></article-title></title-group><contrib-group><contrib><name>"
        "<surname>Roe</surname><given-names>Ann</given-names></name></contrib><contrib><collab>Mask"
        ' Group</collab></contrib><contrib contrib-type="editor"><name><surname>Poe</surname>'
        '</name></contrib></contrib-group><pub-date pub-type="epub"><year>2003</year></pub-date>'
        '<pub-date pub-type="ppub"><month>2</month><year>2004</year></pub-date>'
        "<volume>7</volume><elocation-id>e9</elocation-id>"
    )
    assert read(meta=meta).metadata == Metadata(
        title="On masks",
        authors=("Roe, Ann", "Mask Group"),
        year=2004,
        month=2,
        journal="Journal of Mask Research",
        journal_abbreviation="J Mask Res",
        volume="7",
        first_page="e9",
        doi="10.5555/a1",
        article_type="letter",
        headings=("Letters",),
    )


def test_related_articles_and_notes_stay_out_of_the_prose():
    found = read(
        "<boxed-text><p><bold>Related research article</bold> Roe A. 2004.</p></boxed-text>"
        "<p>It moved.<fn><p>A footnote.</p></fn></p><boxed-text><p>A box.</p></boxed-text>",
        meta='<related-article related-article-type="commentary-article" vol="7" page="9"'
        ' xlink:href="info:doi/10.5555/a1"/><product><source>A Book</source></product>',
    )
    (link,) = found.related
    assert link.relation == "commentary-article"
    assert (link.reference.doi, link.reference.volume) == ("10.5555/a1", "7")
    assert found.notes == ("A Book", "Related research article Roe A. 2004.", "A footnote.")
    assert [sentence.text for sentence in found.sentences] == ["It moved.", "A box."]


def test_a_reply_is_an_article_with_its_own_references():
    own = f"<back><ref-list>{ENTRY.format(n=9)}</ref-list></back>"
    replies = sub_article("reply", "Reply", f"No [{xref(9, 1)}].", back=own)
    replies += f"<response><body><p>Yes [{xref(2)}].</p></body></response>"
    letter, reply, response = read_all(article(after=replies))
    assert (len(letter.sentences), len(letter.references)) == (1, 5)
    assert (reply.metadata.title, reply.metadata.journal) == ("Reply", letter.metadata.journal)
    assert reply.references[reply.sentences[0].cites[0]].volume == "9"
    assert response.references[response.sentences[0].cites[0]].volume == "2"


def test_peer_review_is_left_out_and_reported():
    review = sub_article("article-commentary", "Decision letter", "Revise.")
    found = read(after=review + sub_article("reply", "Author response", "Done."))
    assert found.warnings == ("Peer-review documents attached to the article were not read: 2.",)


def test_an_article_in_two_languages_is_read_once_in_english():
    english = sub_article("translation", "Masks", f"It moved [{xref(1)}].", 'xml:lang="en"')
    found = read("<p>Moveu.</p>", after=english)
    assert (found.metadata.title, found.sentences[0].text) == ("Masks", "It moved [1].")
    assert found.sentences[0].cites == (0,)


def test_a_scanned_back_issue():
    found = read(
        '<preformat preformat-type="pmc-ocr-text">The dis-\nplacement was 2 mm.1 It fell.2\n\n'
        "References\n1 Roe A. Masks. J Mask Res\n1970;1:2.\n2 Poe B. Pins. J 1971;3:4.</preformat>",
        refs="",
    )
    first = found.sentences[0]
    assert (first.text, first.cites) == ("The displacement was 2 mm.1", (0,))
    assert (found.ocr, first.warnings) == (True, (OCR_WARNING,))
    assert [reference.year for reference in found.references] == [1970, 1971]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "<p>The full text of this article is available as a PDF.</p>",
        "<supplementary-material><caption><p>Scan</p></caption></supplementary-material>",
    ],
)
def test_no_body_is_no_full_text(body):
    with pytest.raises(DocumentError) as refusal:
        read(body, meta="<abstract><p>Only this.</p></abstract>")
    assert refusal.value.status == "no_full_text"


def test_a_set_of_articles_keeps_those_without_a_body():
    whole, bare = read_all(f"<pmc-articleset>{article()}{article('')}</pmc-articleset>")
    assert (whole.warnings, bare.warnings) == ((), (NO_BODY_WARNING,))


def test_an_oai_record_with_a_default_namespace():
    inner = article().replace("<article ", '<article xmlns="https://jats.example/ns" ')
    (found,) = read_all(f'<OAI-PMH xmlns="https://oai.example/"><record>{inner}</record></OAI-PMH>')
    assert found == read()
