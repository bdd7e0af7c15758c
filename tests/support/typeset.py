"""Sets small invented articles as real PDFs, line by line, for the tests of layout."""

import textwrap

import pymupdf

from litsift.articles.options import ReadOptions
from litsift.articles.pdf.reader import read

LEFT, RIGHT = 50, 310  # where two columns start
FILLER = (
    "The gulls were counted from the pier at dawn, and again when the boats came in. "
    "Two people kept separate tallies and compared them only at the end of the week. "
    "Days of fog were left out, because the far roofs could not be seen from the shore."
)
ENTRIES = [
    "Quill A, Farrow B. Counting gulls from piers. J Invent Birds. 2011;4(2):10-19.",
    "Velasco H, Renner K. Fog and the limits of a tally sheet. Harb Stud. 2015;12:201-9.",
    "Thornbury G. Roofs as roosts in three small towns. J Invent Birds. 2019;12(1):33-41.",
]


class Sheet:
    """A PDF in the making. Each call sets text under the last, unless it is given a place."""

    def __init__(self):
        self.document = pymupdf.open()
        self.new_page()

    def new_page(self):
        self.page = self.document.new_page(width=595, height=842)
        return self.at(LEFT, 120)

    def at(self, x, y):
        self.x, self.y = x, y
        return self

    def put(self, x, y, text, size=10, font="tiro", **options):
        self.page.insert_text((x, y), text, fontsize=size, fontname=font, **options)
        return self

    def lines(self, *lines, size=10, font="tiro", spacing=1.2, hang=0, after=0.9):
        for index, line in enumerate(lines):
            self.put(self.x + (hang if index else 0), self.y, line, size, font)
            self.y += spacing * size
        self.y += after * size
        return self

    def text(self, text=FILLER, width=52, **style):
        return self.lines(*textwrap.wrap(text, width, break_on_hyphens=False), **style)

    def title(self, text="Gulls on the roofs of a harbour town", size=18):
        self.y += size / 2
        return self.lines(text, size=size, font="hebo", after=0.4)

    def heading(self, text, size=11, font="hebo"):
        return self.lines(text, size=size, font=font, after=0.4)

    def run_in(self, lead, rest, font="tibo"):
        """A line that opens in other type."""
        self.put(self.x, self.y, lead + " ", font=font)
        self.put(self.x + pymupdf.get_text_length(lead + " ", font, 10), self.y, rest)
        self.y += 12
        return self

    def references(self, entries=ENTRIES, label="{}. ", first=1, hang=10, after=0):
        for number, entry in enumerate(entries, first):
            self.text(label.format(number) + entry, 56, size=8, hang=hang, after=after)
        self.y += 14
        return self

    def drafts(self):
        return read(self.document.tobytes(), ReadOptions())

    def draft(self):
        (only,) = self.drafts()
        return only


def texts(draft, kind="body"):
    return [block.text for block in draft.blocks if block.kind == kind]
