import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from web_pages import BODY, CITES, ENTRIES, cites, page, read_page, texts

from litsift.articles import DocumentError, ReadOptions
from litsift.articles.assemble import assemble
from litsift.articles.html.reader import read


@pytest.mark.parametrize(
    "stray",
    [
        *("</body></html>", "</div></div></div>", "<!-- never closed", "\0", "<wbr>" * 300),
        *("<title>", "<script>", "<style>", "<textarea>", "<iframe src=x>", "<plaintext>"),
        *("<nav>", "<aside>", "<select>", "<svg>", "<noscript>", "<button>", "<math>", "<figure>"),
        *("<b>", "<sup>", "<h2>", "<a href=x>", "<table><tr><td>", '<span style="display:none">'),
        '<div class="sidebar">',
    ],
    ids=lambda stray: repr(stray[:20]),
)
def test_a_stray_tag_does_not_lose_the_rest_of_the_page(stray):
    article = read_page(page(stray))
    assert texts(article) == BODY
    assert cites(article) == CITES


def test_a_page_without_end_tags():
    article = read_page(re.sub("</(p|li|div|body|html|head)>", "", page()))
    assert texts(article) == BODY
    assert [reference.text for reference in article.references] == ENTRIES


def test_a_font_opened_in_every_paragraph_is_not_depth():
    lines = [f"Boat number {n} sailed to the reeds." for n in range(400)]
    article = read_page(page("".join(f"<p><font size=2>{line}" for line in lines)))
    assert texts(article) == [BODY[0], *lines, *BODY[1:]]


def nested(depth):
    return page("<div>" * depth + "<p>It sank at the very bottom.</p>" + "</div>" * depth)


def test_depth_past_the_limit_is_refused_and_the_limit_can_be_raised():
    with pytest.raises(DocumentError, match="--max-depth") as refusal:
        read_page(nested(1500))
    assert refusal.value.status == "too_large"
    article = read_page(nested(1500), ReadOptions(max_depth=1600))
    assert texts(article) == [BODY[0], "It sank at the very bottom.", *BODY[1:]]


def test_depth_past_what_the_parser_reads_is_refused_under_any_limit():
    with pytest.raises(DocumentError, match="--max-depth") as refusal:
        read_page(nested(3000), ReadOptions(max_depth=10_000))
    assert refusal.value.status == "too_large"


RICH_PAGE = page(
    "<h2>Abstract</h2><p>It was 10<sup>−3</sup> <math><mn>2</mn></math>"
    " \\(x^2\\) <img alt=pm> 3.</p>"
    "<figure><figcaption>Table 1. Drift</figcaption><table><thead><tr><th colspan=2>Boat</th></tr>"
    "</thead><tr><td rowspan=2>A</td><td>1.5</td></tr><tr><td>2</td></tr></table></figure>"
    '<div class="related"><h3>Related article</h3>'
    '<a href="/doi/10.5555/x">Hulls of paper and of wax</a></div>',
    head='<meta name="citation_author" content="Ada Abara"><meta name="dc.date" content="2020-02">',
    after="<h2>Reply</h2><p>We thank them.<br>1. Abara N. Pond Lett 2001;1:2.<br></p>",
)
TOKENS = re.findall(r"<[^>]*>|[^<]{1,40}", RICH_PAGE)
ODDITIES = [
    *("<pre>\n", "<li>", "<dd>", "<td>", "<tfoot>", "<caption>", "<br>", "<!--", "<?", "<", "$^$"),
    *("\xad", "\u200b", "&#0;", "&#xD800;", "²", "٣", ": ", "\\frac{", "<ol start=²>", "<h3></h3>"),
    *(
        '<div class="references">',
        '<span class="year">',
        "<b class=caption>",
        "<a href=#>",
        "<o:p>",
    ),
]
EDITS = st.tuples(
    st.integers(0, len(TOKENS)), st.integers(0, 6), st.sampled_from(TOKENS + ODDITIES * 3)
)


@settings(max_examples=300)
@given(st.lists(EDITS, max_size=12), st.binary(max_size=3))
def test_a_mutated_page_is_read_or_refused_in_words(edits, noise):
    tokens = list(TOKENS)
    for at, removed, added in edits:
        tokens[at : at + removed] = [added]
    # The reader is called directly: `read_articles` would turn any crash into a DocumentError.
    with contextlib.suppress(DocumentError):
        for draft in read(noise + "".join(tokens).encode(), ReadOptions()):
            for block in draft.blocks:
                assert block.row or block.text == " ".join(block.text.split()) != ""
                for start, end, reference in block.links:
                    assert 0 <= start < end <= len(block.text)
                    assert reference < len(draft.references)
            assemble(draft)
