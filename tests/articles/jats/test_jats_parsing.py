import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jats_files import article, sub_article, xref

from litsift.articles import DocumentError, ReadOptions, read_articles
from litsift.articles.formats import detect_format


def read(text, prolog="", encoding="utf-8"):
    (found,) = read_articles((prolog + article(f"<p>{text}</p>")).encode(encoding))
    return found


def refusal(data, **options):
    with pytest.raises(DocumentError) as raised:
        read_articles(data, ReadOptions(**options))
    return raised.value


@pytest.mark.parametrize(
    ("declared", "actual"),
    [
        ("UTF-8", "utf-8-sig"),
        ("UTF-16", "utf-16"),
        ("UTF-16", "utf-16-be"),
        ("UTF-32", "utf-32"),
        ("ISO-8859-1", "cp1252"),
        ("ISO-8859-1", "utf-8"),
        ("UTF-8", "cp1252"),
        ("GB18030", "gb18030"),
        ("no-such-thing", "cp1252"),
        ("hex", "cp1252"),
    ],
)
def test_encodings(declared, actual):
    found = read("1–2 ± 3°", f'<?xml version="1.0" encoding="{declared}"?>\n', actual)
    assert found.sentences[0].text == "1–2 ± 3°"


@pytest.mark.parametrize("prolog", ["", '<!DOCTYPE article PUBLIC "-//NLM//DTD" "missing.dtd">'])
def test_named_entities_need_no_dtd(prolog):
    found = read("&minus;2 &plusmn; 1 &mgr;m &lt; R&D <![CDATA[&deg;]]>", prolog)
    assert found.sentences[0].text == "−2 ± 1 μm < R&D &deg;"


def test_a_declared_entity_of_a_few_characters_is_honoured():
    assert read("2&u;", '<!DOCTYPE article [<!ENTITY u "&#176;C">]>').sentences[0].text == "2°C"


@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE article [<!ENTITY x SYSTEM "{text}">]>',
        '<!DOCTYPE article SYSTEM "{dtd}">',
        '<!DOCTYPE article [<!ENTITY % p SYSTEM "{dtd}"> %p;]>',
    ],
)
def test_external_entities_are_never_read(doctype, tmp_path):
    text, dtd = tmp_path / "private.txt", tmp_path / "private.dtd"
    text.write_text("private")
    dtd.write_text('<!ENTITY x "private">')
    found = read("It is &x;.", doctype.format(text=text.as_uri(), dtd=dtd.as_uri()))
    assert found.sentences[0].text == "It is \ufffd."
    assert "&x;" in found.warnings[0]


def test_an_entity_bomb_is_not_expanded():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    found = read("It is &e12;.", f'<!DOCTYPE article [<!ENTITY e0 "boom">{levels}]>')
    assert found.sentences[0].text == "It is \ufffd."


def test_stray_characters_are_repaired_with_a_warning():
    found = read("p < 0.05 and \x022 mm")
    assert found.sentences[0].text == "p < 0.05 and \ufffd2 mm"
    assert "repaired" in found.warnings[0]


def test_an_undeclared_prefix_is_harmless():
    assert read("<m:math><m:mn>2</m:mn></m:math> mm").sentences[0].text == "2 mm"


def test_a_missing_end_tag_is_refused_with_its_line():
    error = refusal(("<?xml version='1.0'?>\n\n" + article("<p><bold>It moved.</p>")).encode())
    assert (error.status, "line 3" in error.reason) == ("unreadable", True)


def test_no_truncated_file_passes_for_whole():
    data = article().encode()
    for length in range(300, len(data), 37):
        assert "cut off" in refusal(data[:length]).reason


@pytest.mark.parametrize("depth", [260, 5000])
def test_deep_nesting_is_refused_naming_the_option(depth):
    error = refusal(article("<sec>" * depth + "<p>Deep.</p>" + "</sec>" * depth).encode())
    assert (error.status, "--max-depth" in error.reason) == ("too_large", True)


def test_the_depth_limit_is_exact_and_can_be_raised():
    data = article("<sec>" * 297 + "<p>Deep.</p>" + "</sec>" * 297).encode()
    assert read_articles(data, ReadOptions(max_depth=300))[0].sentences[0].text == "Deep."
    assert refusal(data, max_depth=299).status == "too_large"


@pytest.mark.parametrize(
    ("data", "file_format"),
    [
        (b"\n%PDF-1.4", "pdf"),
        (b"<!-- <html> --><article><front/></article>", "jats"),
        (b"<article><h1>A page</h1></article>", "html"),
        (b'<?xml version="1.0"?><html><body/></html>', "html"),
        (b'<?xml version="1.0"?><records><article><front><article-meta>', "jats"),
    ],
)
def test_the_format_is_told_from_the_content(data, file_format):
    assert detect_format(data) == file_format


def test_other_xml_is_unsupported():
    assert refusal(b'<?xml version="1.0"?><PubmedArticleSet/>').status == "unsupported"


SAMPLE = article(
    f"<sec><title>Results</title><p>It was 2 mm.<sup>{xref(1)}–{xref(3)}</sup> <mml:math><mml:msup>"
    "<mml:mn>10</mml:mn><mml:mn>2</mml:mn></mml:msup></mml:math></p><table-wrap><label>1</label>"
    '<caption><p>Shifts</p></caption><table><tr><th colspan="2">A</th></tr><tr><td rowspan="2">1'
    f"</td><td>{xref(2)}</td></tr></table></table-wrap></sec>",
    meta="<pub-date><month>2</month><year>2004</year></pub-date><related-article/>",
    after=sub_article("reply", "Reply", f"No [{xref(1)}]."),
)
TOKENS = re.findall(r"<[^>]*>|[^<]+", SAMPLE)
TAGS = sorted(
    {*re.findall(r"</([\w:-]+)>", SAMPLE), "alternatives", "fn", "citation-alternatives", "collab"}
)
TEXTS = ["", " ", "²", "٣", "9" * 5000, "&x;", "&#0;", "<", "]]>", "\x01", "10.5555/)", "&#xD800;"]
positions = st.integers(0, len(TOKENS) - 1)


@settings(max_examples=300)
@given(
    st.dictionaries(positions, st.sampled_from(TEXTS), max_size=6),
    st.dictionaries(st.sampled_from(TAGS[1:]), st.sampled_from(TAGS), max_size=4),
    st.one_of(st.none(), st.none(), positions),
)
def test_a_mutated_file_is_read_or_refused_on_purpose(texts, renamed, dropped):
    tokens = [
        token if at not in texts else token + texts[at] if token[0] == "<" else texts[at]
        for at, token in enumerate(TOKENS)
        if at != dropped
    ]
    xml = re.sub(r"(</?)([\w:-]+)", lambda m: m[1] + renamed.get(m[2], m[2]), "".join(tokens))
    try:
        assert read_articles(b'<?xml version="1.0"?>' + xml.encode())
    except DocumentError as error:
        # Only the net under the readers, which catches their own bugs, gives a cause.
        assert error.__cause__ is None
