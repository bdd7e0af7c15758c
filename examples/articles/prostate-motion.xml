<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented example. Its authors, journal and numbers do not exist. -->
<article article-type="research-article">
  <front>
    <journal-meta>
      <journal-id journal-id-type="nlm-ta">J Invent Radiother</journal-id>
      <journal-title-group><journal-title>Journal of Invented Radiotherapy</journal-title></journal-title-group>
    </journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/jir.2024.130</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Original Article</subject></subj-group></article-categories>
      <title-group><article-title>Intrafraction prostate motion tracked with implanted markers</article-title></title-group>
      <contrib-group>
        <contrib contrib-type="author"><name><surname>Renner</surname><given-names>Dana</given-names></name></contrib>
        <contrib contrib-type="author"><name><surname>Achebe</surname><given-names>Emeka</given-names></name></contrib>
      </contrib-group>
      <pub-date pub-type="ppub"><month>4</month><year>2024</year></pub-date>
      <volume>12</volume><issue>2</issue><fpage>130</fpage><lpage>137</lpage>
      <abstract><p>We tracked three gold markers in 25 patients. The mean displacement of the prostate was
        1.8 mm (SD 0.9 mm) in the anterior-posterior direction.</p></abstract>
    </article-meta>
  </front>
  <body>
    <sec><title>Introduction</title>
      <p>The prostate moves while the beam is on [<xref ref-type="bibr" rid="r1">1</xref>]. Wick found a random displacement error of 2.1 mm
        in an earlier series [<xref ref-type="bibr" rid="r2">2</xref>].</p></sec>
    <sec><title>Methods</title>
      <p>Twenty-five patients drank 300 ml of water before each session. Markers of 1.2 mm in diameter were
        imaged every 15 seconds. The planning scan had slices of 2 mm. The collimator had leaves of
        5 mm in width.</p></sec>
    <sec><title>Results</title>
      <p>The systematic errors of organ motion were 0.5, 1.0 and 1.3 mm in the lateral, superior-inferior and
        anterior-posterior directions, respectively. The mean rotational error about the lateral axis was
        −1.4 ± 2.2°. Sessions lasted 9.5 minutes on average.</p>
      <table-wrap id="t1"><label>Table 1</label><caption><p>Systematic and random errors of prostate motion.</p></caption>
        <table>
          <thead><tr><th>Direction</th><th>Systematic error (mm)</th><th>Random error (mm)</th></tr></thead>
          <tbody>
            <tr><td>Lateral</td><td>0.5</td><td>0.7</td></tr>
            <tr><td>Superior-inferior</td><td>1.0</td><td>1.4</td></tr>
            <tr><td>Anterior-posterior</td><td>1.3</td><td>1.7</td></tr>
          </tbody>
        </table>
      </table-wrap></sec>
    <sec><title>Discussion</title>
      <p>Motion was smaller than in older series [<xref ref-type="bibr" rid="r2">2</xref>], perhaps because our sessions were short.</p></sec>
  </body>
  <back>
    <ref-list>
      <ref id="r1"><label>1</label><element-citation publication-type="journal">
        <person-group person-group-type="author"><name><surname>Pell</surname><given-names>J</given-names></name><name><surname>Amari</surname><given-names>S</given-names></name></person-group>
        <article-title>Day-to-day bladder volume</article-title>
        <source>Imag Oncol</source><year>2015</year><volume>19</volume><issue>4</issue><fpage>310</fpage><lpage>316</lpage>
      </element-citation></ref>
      <ref id="r2"><label>2</label><element-citation publication-type="journal">
        <person-group person-group-type="author"><name><surname>Wick</surname><given-names>O</given-names></name></person-group>
        <article-title>Pelvic organs on the move</article-title>
        <source>Imag Oncol</source><year>2011</year><volume>15</volume><issue>2</issue><fpage>77</fpage><lpage>85</lpage>
      </element-citation></ref>
    </ref-list>
  </back>
</article>
