import pytest
from web_pages import cite, page, read_page, sentence_with

MATHML = "<math><mo>−</mo><mn>2.5</mn></math>"


@pytest.mark.parametrize(
    ("inline", "expected"),
    [
        ("10<sup>-3</sup> m", "10⁻³ m"),
        ('10<span class="sup">3</span> m', "10³ m"),
        ('10<span style="vertical-align: super">3</span> m', "10³ m"),
        ("1.5&nbsp;&plusmn;&thinsp;0.2 &#150; 3", "1.5 ± 0.2 – 3"),
        ("<b>1</b>.<i>5</i> milli&shy;metres", "1.5 millimetres"),
        ("p < 0.05 and q > 2", "p < 0.05 and q > 2"),
        ("10<sub>2</sub> of CO<sub>2</sub>", "10₂ of CO2"),
        ("10<sup>2.5</sup>", "10^(2.5)"),
        (MATHML, "−2.5"),
        ("<mml:math><mml:msup><mml:mn>10</mml:mn><mml:mn>4</mml:mn></mml:msup></mml:math>", "10⁴"),
        (
            "<math><semantics><mn>2.5</mn><annotation>2.5</annotation></semantics></math>",
            "2.5",
        ),
        (
            '<span class="MathJax_Preview">-2.5</span><span class="MathJax"><nobr>−2.5</nobr>'
            f'<span class="MJX_Assistive_MathML">{MATHML}</span></span>'
            '<script type="math/tex">-2.5</script>',
            "−2.5",
        ),
        (
            '<span class="MathJax_SVG"><svg></svg></span><script type="math/tex">-2.5</script>',
            "−2.5",
        ),
        ('<span class="MathJax_Preview">2.5</span><script type="math/tex">-2.5</script>', "−2.5"),
        (f'<span class="MathJax" data-mathml="{MATHML}"></span>', "−2.5"),
        (f'<span class="katex">{MATHML}<span class="katex-html">−2.5</span></span>', "−2.5"),
        (f"<mjx-container><mjx-c></mjx-c>{MATHML}</mjx-container>", "−2.5"),
        (f'<img src="eq1.gif"><span hidden>{MATHML}</span>', "−2.5"),
        (f"<span>−2.5</span><span hidden>{MATHML}</span>", "−2.5"),
        (r"\(-2.5 \pm 10^{-3}\)", "−2.5 ± 10⁻³"),
        (r"$p \le 0.05$", "p ≤ 0.05"),
        ("$5 or $10", "$5 or $10"),
        ("$5 (p < 0.1) or $10", "$5 (p < 0.1) or $10"),
        (r'<img alt="$\pm 2$">', "± 2"),
        ('3 <img src="x.gif" alt="plus or minus"> 1', "3 ± 1"),
        ('3 <img src="/math/ge.gif"> 1', "3 ≥ 1"),
        ('5 <font face="Symbol">m</font>m <font face="Symbol">£</font> 6', "5 μm ≤ 6"),
    ],
)
def test_numbers_and_signs_stand_once_and_unchanged(inline, expected):
    assert sentence_with(inline) == expected


def test_an_unknown_picture_beside_a_number_carries_a_warning():
    article = read_page(page('<p>The drift was <img src="g17.gif">2.5 mm on the pond.</p>'))
    assert article.sentences[1].text == "The drift was \ufffd2.5 mm on the pond."
    assert article.sentences[1].warnings


def test_a_mark_that_only_a_style_sheet_raises_does_not_join_a_number():
    article = read_page(page(f"<p>The drift on the pond was 10.{cite(2)} {cite(3)} It grew.</p>"))
    assert (article.sentences[1].text, article.sentences[1].cites) == (
        "The drift on the pond was 10.² ³",
        (1, 2),
    )
