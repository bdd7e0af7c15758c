import pytest
from web_pages import BODY, cite, page, read_page, texts

TABLE = (
    '<table><thead><tr><th rowspan="2">Boat</th><th colspan="2">Drift (mm)</th></tr>'
    "<tr><th>Mean</th><th>SD</th></tr></thead><tbody>"
    f"<tr><td>Waxed [{cite(3)}]</td><td>−1.5</td><td>0.2</td></tr>"
    "<tr><td>Plain</td><td></td><td><p>0.4</p><p>0.5</p></td></tr></tbody></table>"
)
CAPTION = "Table 1. Drift by boat."


def rows(article):
    return [sentence.row for sentence in article.sentences if sentence.row]


@pytest.mark.parametrize(
    "markup",
    [
        TABLE.replace("<thead>", f"<caption>{CAPTION}</caption><thead>"),
        f"<figure><figcaption>{CAPTION}</figcaption>{TABLE}</figure>",
        f'<div class="table-wrap"><b>Table 1.</b><p>Drift by boat.</p>'
        f'<a href="/t">Enlarge</a>{TABLE}</div>',
        f"<p>{CAPTION}</p>{TABLE}",
        f"{TABLE}<p>{CAPTION}</p>",
        f'<p>{CAPTION}</p>{TABLE}<div class="modal"><p>{CAPTION}</p>{TABLE}</div>',
    ],
)
def test_rows_have_their_caption_and_headers(markup):
    article = read_page(page(markup))
    assert [row.cells for row in rows(article)] == [
        ("Waxed [3]", "−1.5", "0.2"),
        ("Plain", "", "0.4 0.5"),
    ]
    assert rows(article)[0].headers == ("Boat", "Drift (mm) / Mean", "Drift (mm) / SD")
    assert rows(article)[0].caption == CAPTION
    assert next(sentence.cites for sentence in article.sentences if sentence.row) == (2,)
    assert texts(article) == BODY


def test_footnotes_go_with_the_rows():
    article = read_page(page(f'<p>{CAPTION}</p>{TABLE}<div class="table-foot">* Two sank.</div>'))
    assert rows(article)[0].footnote == "* Two sank."


def test_a_labelled_table_is_read_wherever_the_page_keeps_it():
    article = read_page(page(after=f'<div class="modal"><h4>{CAPTION}</h4>{TABLE}</div>'))
    assert len(rows(article)) == 2


def test_a_preview_with_cut_off_numbers_is_not_read():
    preview = "<table><tr><th>Boat<th>Dri…<tr><td>Wax…<td>−1…</table>"
    article = read_page(
        page(f"<figure><figcaption>{CAPTION}</figcaption>{preview}{TABLE}</figure>")
    )
    assert [(row.cells[1], row.caption) for row in rows(article)] == [
        ("−1.5", CAPTION),
        ("", CAPTION),
    ]


def test_a_table_that_is_only_a_picture_is_reported():
    article = read_page(
        page(f'<figure><figcaption>{CAPTION}</figcaption><img src="t.png"></figure>')
    )
    assert "1 of its tables" in article.warnings[0]


@pytest.mark.parametrize(
    ("paragraph", "kind"),
    [
        ("Figure 2. Boats at rest.", "caption"),
        ("<b>Figure 2</b> Boats at rest.", "caption"),
        ("Figure 2 shows the boats at rest.", "body"),
        ("<b>Figure 2</b> shows the boats at rest.", "body"),
        ("Fig. 2A–C shows the boats at rest.", "body"),
    ],
)
def test_a_label_opens_a_caption_only_when_it_is_not_the_subject(paragraph, kind):
    assert read_page(page(f"<p>{paragraph}</p>")).sentences[1].kind == kind
