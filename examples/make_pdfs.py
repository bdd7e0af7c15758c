"""Writes the two invented example PDFs: `python examples/make_pdfs.py`."""

from pathlib import Path

import pymupdf

FOLDER = Path(__file__).parent / "articles"
STYLE = """
body {font-family: serif; font-size: 10pt; margin: 0} p {margin: 0 0 6pt 0}
h1 {font-size: 17pt; margin: 0 0 6pt 0} h2 {font-size: 11.5pt; margin: 8pt 0 4pt 0}
.small {font-size: 8.5pt; margin-bottom: 3pt} td, th {font-size: 8.5pt; padding: 2pt 30pt 2pt 0}
th {text-align: left}
"""

STUDY_HEAD = """
<h1>Set-up errors with open-face masks in head and neck radiotherapy</h1>
<p>Ada Quill, Bo Farrow and Cyrus Lindqvist</p>
<h2>Abstract</h2>
<p>We measured set-up errors in 40 patients who were treated in an open-face mask. The population
systematic error was 1.1 mm and the random error was 1.6 mm in the anterior-posterior direction.
Open-face masks hold patients about as well as closed masks do.</p>
"""
STUDY_LEFT = """
<h2>Introduction</h2>
<p>Closed thermoplastic masks distress many patients.<sup>1,2</sup> An open face is easier to bear,
but it may let the head move. Marlow et al. reported a mean set-up error of 2.4 ± 1.3 mm with closed
masks.<sup>3</sup> We asked whether an open mask does as well.</p>
<h2>Methods</h2>
<p>Forty patients received 70 Gy in 35 fractions. A cone-beam image was taken before each fraction
and matched to the planning scan on bone. The slice thickness was 2.5 mm. Systematic and random
errors were computed in the usual way.<sup>4</sup></p>
<h2>Results</h2>
<p>The mean translational set-up error was −0.4 ± 1.2 mm in the lateral direction and 0.7 ± 1.5 mm
in the longitudinal direction (Table 1). The rotational systematic error was 0.6° and the rotational
random error was 0.9°. After correction, the residual error ranged from 0.2 to 0.8 mm. No patient
asked to stop a session.</p>
"""
STUDY_RIGHT = """
<h2>Discussion</h2>
<p>Our errors are no larger than those published for closed masks.<sup>2–4</sup> The study is small,
and it took place in one centre. We now offer an open mask to every patient who is anxious about
treatment.</p>
<h2>References</h2>
<p class="small">1. Okoro N, Vance P. Mask anxiety during radiotherapy. J Invent Radiother.
2016;4(1):11-18.</p>
<p class="small">2. Ibarra L, Stone K. Comfort and immobilisation. Imag Oncol.
2018;22(3):201-209.</p>
<p class="small">3. Marlow T, Deng W, Haas R. Set-up accuracy of closed masks. J Invent Radiother.
2019;7(2):95-102.</p>
<p class="small">4. Sato M. Margins from measured errors. Imag Oncol. 2012;16(1):1-9.</p>
"""
STUDY_TABLE = """
<p class="small"><b>Table 1.</b> Translational set-up errors in each direction.</p>
<table>
<tr><th>Direction</th><th>Mean ± SD (mm)</th><th>Systematic error (mm)</th>
<th>Random error (mm)</th></tr>
<tr><td>Lateral</td><td>−0.4 ± 1.2</td><td>0.8</td><td>1.0</td></tr>
<tr><td>Longitudinal</td><td>0.7 ± 1.5</td><td>0.9</td><td>1.3</td></tr>
<tr><td>Anterior-posterior</td><td>0.2 ± 1.9</td><td>1.1</td><td>1.6</td></tr>
</table>
"""
LETTER = """
<p class="small">LETTER TO THE EDITOR</p>
<h1>Bladder filling and prostate motion</h1>
<p>Gus Thornbury and Hana Velasco</p>
<p>To the Editor: We read with interest the recent article by Renner et al. [1] on prostate motion
during treatment. The authors asked their patients to drink a fixed amount, but did not measure the
bladder. Filling varies widely between days [2], and it pushes the gland backwards [3].</p>
<p>Could Renner and colleagues say whether the largest movements came late in the session? If so,
shorter sessions would help more than larger margins would.</p>
<h2>References</h2>
<p class="small">1. Renner D, Achebe E. Intrafraction prostate motion tracked with implanted
markers.
J Invent Radiother. 2024;12(2):130-137. doi:10.5555/jir.2024.130</p>
<p class="small">2. Pell J, Amari S. Day-to-day bladder volume. Imag Oncol. 2015;19(4):310-316.</p>
<p class="small">3. Wick O. Pelvic organs on the move. Imag Oncol. 2011;15(2):77-85.</p>
"""


def write(name: str, running_head: str, boxes: dict[tuple[int, int, int, int], str]) -> None:
    with pymupdf.open() as document:
        page = document.new_page()
        head = f'<p class="small">{running_head} (an invented example)</p>'
        for box, html in {(50, 30, 545, 50): head, **boxes}.items():
            page.insert_htmlbox(box, html, css=STYLE)
        document.subset_fonts()
        document.ez_save(FOLDER / name, no_new_id=True)


if __name__ == "__main__":
    write(
        "mask-setup.pdf",
        "J Invent Radiother 2024;12(1):21-27. doi:10.5555/jir.2024.021",
        {
            (50, 70, 545, 220): STUDY_HEAD,
            (50, 220, 288, 600): STUDY_LEFT,
            (307, 220, 545, 600): STUDY_RIGHT,
            (50, 610, 545, 760): STUDY_TABLE,
        },
    )
    write(
        "letter-on-motion.pdf",
        "J Invent Radiother 2024;12(4):402. doi:10.5555/jir.2024.402",
        {(50, 70, 545, 760): LETTER},
    )
