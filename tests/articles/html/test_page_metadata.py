import pytest
from web_pages import BODY, TITLE, page, read_page, texts

from litsift.articles.records import Metadata

TARGET = "Wind and the drift of waxed paper boats"


def tags(*pairs):
    return "".join(f'<meta name="{name}" content="{value}">' for name, value in pairs)


def test_citation_tags():
    head = tags(
        ("citation_title", "Boats &amp;amp; ponds"),
        *(
            ("citation_author", name)
            for name in ("Ada van Abara", "Quill, Tom", "Brandt KL", "The Pond Group")
        ),
        ("citation_publication_date", "2020/03/09"),
        ("citation_journal_title", "Pond Letters"),
        ("citation_volume", "7"),
        ("citation_issue", "2"),
        ("citation_firstpage", "e12"),
        ("citation_doi", "doi:10.5555/boats"),
        ("citation_pmid", "123"),
        ("citation_article_type", "letter"),
        ("citation_section", "Correspondence"),
    )
    assert read_page(page(head=head)).metadata == Metadata(
        title="Boats & ponds",
        authors=("van Abara, Ada", "Quill, Tom", "Brandt, KL", "The Pond Group"),
        year=2020,
        month=3,
        journal="Pond Letters",
        volume="7",
        issue="2",
        first_page="e12",
        doi="10.5555/boats",
        pmid="123",
        article_type="letter",
        headings=("Correspondence",),
    )


def test_dublin_core_tags():
    head = tags(
        ("DC.Title", "Boats"),
        ("DC.Creator", "Ada Abara"),
        ("DC.Date", "9 June 2019"),
        ("DC.Identifier", "urn:issn:0000"),
        ("DC.Identifier", "info:doi/10.5555/boats"),
        ("DC.Type", "Text"),
    )
    assert read_page(page(head=head)).metadata == Metadata(
        title="Boats", authors=("Abara, Ada",), year=2019, month=6, doi="10.5555/boats"
    )


@pytest.mark.parametrize(
    ("line", "rubric"),
    [
        ("<p>Letter to the Editor</p>", "Letter to the Editor"),
        ('<p class="articleType">Ripples</p>', "Ripples"),
    ],
)
def test_title_and_rubric_in_print(line, rubric):
    assert read_page(page(before=line)).metadata == Metadata(title=TITLE, headings=(rubric,))


@pytest.mark.parametrize(
    ("box", "relation"),
    [
        ("<div>This is a comment on {link}.</div>", "comment-on"),
        ("<div><h3>Comment on:</h3><p>{link}</p></div>", "comment-on"),
        ('<div class="related"><h3>Related article</h3>{link}</div>', "companion"),
        ("<section><h3>Related articles</h3>{link}</section>", "similar"),
    ],
)
def test_boxes_that_name_another_article(box, relation):
    link = f'<a href="/doi/10.5555/wind?via=box">{TARGET}</a>'
    article = read_page(page(box.format(link=link)))
    [related] = article.related
    assert related.relation == relation
    assert (related.reference.title, related.reference.doi) == (TARGET, "10.5555/wind")
    assert texts(article) == BODY


def test_a_list_of_recommendations_is_not_a_link():
    links = "".join(f'<p><a href="/doi/10.5555/{n}">{TARGET} {n}</a></p>' for n in range(5))
    assert read_page(page(after=f"<div><h3>Related articles</h3>{links}</div>")).related == ()


def test_footnotes_are_notes():
    note = "The pond was drained in the following spring."
    article = read_page(page(f'<div class="footnote"><p>{note}</p></div>'))
    assert (article.notes, texts(article)) == ((note,), BODY)


def test_of_several_addresses_in_a_note_the_first_is_the_target():
    addresses = (f"https://doi.org/10.5555/notice{n}" for n in range(4))
    links = "; Addendum ".join(f'<a href="{address}">{address}</a>' for address in addresses)
    [related] = read_page(page(f"<p>Arising from: Abara, N. Pond Lett. {links}</p>")).related
    assert (related.relation, related.reference.doi) == ("comment-on", "10.5555/notice0")
