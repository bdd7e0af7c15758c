"""Builds small invented JATS files."""

ENTRY = (
    '<ref id="r{n}"><label>{n}.</label><element-citation><person-group><name><surname>Roe</surname>'
    "<given-names>A</given-names></name><name><surname>Poe</surname><given-names>B</given-names>"
    "</name><etal/></person-group><article-title>Masks</article-title><source>J Mask Res</source>"
    "<year>2004</year><volume>{n}</volume><issue>3</issue><fpage>45</fpage><lpage>49</lpage>"
    '<pub-id pub-id-type="pmid">123</pub-id></element-citation></ref>'
)
FIVE_ENTRIES = "".join(ENTRY.format(n=n) for n in range(1, 6))


def article(body="<p>It moved.</p>", *, meta="", refs=FIVE_ENTRIES, after="", back=""):
    return (
        '<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="letter"'
        ' xmlns:mml="http://www.w3.org/1998/Math/MathML"><front><journal-meta>'
        '<journal-id journal-id-type="nlm-ta">J Mask Res</journal-id>'
        "<journal-title>Journal of Mask Research</journal-title></journal-meta>"
        f"<article-meta>{meta}</article-meta></front><body>{body}</body>"
        f"<back>{back}<ref-list>{refs}</ref-list></back>{after}</article>"
    )


def xref(number, label=None):
    return f'<xref ref-type="bibr" rid="r{number}">{number if label is None else label}</xref>'


def sub_article(kind, title, body, attributes="", back=""):
    return (
        f'<sub-article article-type="{kind}" {attributes}><front-stub><title-group><article-title>'
        f"{title}</article-title></title-group></front-stub><body><p>{body}</p></body>{back}"
        "</sub-article>"
    )
