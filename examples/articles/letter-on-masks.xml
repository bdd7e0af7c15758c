<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented example. Its authors, journal and numbers do not exist. -->
<article article-type="letter">
  <front>
    <journal-meta>
      <journal-id journal-id-type="nlm-ta">J Invent Radiother</journal-id>
      <journal-title-group><journal-title>Journal of Invented Radiotherapy</journal-title></journal-title-group>
    </journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/jir.2024.301</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Letter to the Editor</subject></subj-group></article-categories>
      <title-group><article-title>Open masks and weight loss</article-title></title-group>
      <contrib-group>
        <contrib contrib-type="author"><name><surname>Ferreira</surname><given-names>Ines</given-names></name></contrib>
      </contrib-group>
      <pub-date pub-type="ppub"><month>7</month><year>2024</year></pub-date>
      <volume>12</volume><issue>3</issue><fpage>301</fpage><lpage>302</lpage>
    </article-meta>
  </front>
  <body>
    <p>To the Editor,</p>
    <p>I read with great interest the study by Quill et al. [<xref ref-type="bibr" rid="r1">1</xref>] of open-face masks. The authors pooled all
      fractions, yet patients lose weight during treatment [<xref ref-type="bibr" rid="r2">2</xref>], and a mask that has become loose holds
      less well [<xref ref-type="bibr" rid="r3">3</xref>].</p>
    <p>Did Quill and colleagues compare the first week with the last? Their conclusion would be stronger
      if they had.</p>
  </body>
  <back>
    <ref-list>
      <ref id="r1"><label>1</label><element-citation publication-type="journal">
        <person-group person-group-type="author"><name><surname>Quill</surname><given-names>A</given-names></name><name><surname>Farrow</surname><given-names>B</given-names></name><name><surname>Lindqvist</surname><given-names>C</given-names></name></person-group>
        <article-title>Set-up errors with open-face masks in head and neck radiotherapy</article-title>
        <source>J Invent Radiother</source><year>2024</year><volume>12</volume><issue>1</issue><fpage>21</fpage><lpage>27</lpage>
        <pub-id pub-id-type="doi">10.5555/jir.2024.021</pub-id>
      </element-citation></ref>
      <ref id="r2"><label>2</label><element-citation publication-type="journal">
        <person-group person-group-type="author"><name><surname>Nakamura</surname><given-names>Y</given-names></name></person-group>
        <article-title>Weight loss in head and neck cancer</article-title>
        <source>Imag Oncol</source><year>2014</year><volume>18</volume><issue>2</issue><fpage>140</fpage><lpage>147</lpage>
      </element-citation></ref>
      <ref id="r3"><label>3</label><element-citation publication-type="journal">
        <person-group person-group-type="author"><name><surname>Marlow</surname><given-names>T</given-names></name><name><surname>Deng</surname><given-names>W</given-names></name><name><surname>Haas</surname><given-names>R</given-names></name></person-group>
        <article-title>Set-up accuracy of closed masks</article-title>
        <source>J Invent Radiother</source><year>2019</year><volume>7</volume><issue>2</issue><fpage>95</fpage><lpage>102</lpage>
      </element-citation></ref>
    </ref-list>
  </back>
</article>
