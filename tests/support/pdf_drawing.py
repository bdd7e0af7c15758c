"""Small PDFs drawn operator by operator, with fonts that lie about their glyphs."""

import pymupdf

from litsift.articles.options import ReadOptions
from litsift.articles.pdf.pages import load_pages


class Drawing:
    """A PDF under construction. Positions are in points from the top left corner."""

    def __init__(self):
        self.document = pymupdf.open()
        self.new_page()

    def new_page(self):
        self.page = self.document.new_page(width=600, height=800)

    def text(self, x, y, text, size=10, font="tiro", **options):
        """Gives the x at which the text ends."""
        self.page.insert_text((x, y), text, fontsize=size, fontname=font, **options)
        return x + pymupdf.get_text_length(text, font, size)

    def rule(self, x0, x1, y):
        self.page.draw_line((x0, y), (x1, y), width=0.5)

    def font(self, name, glyph_names, claims=None, program=None):
        """A font whose codes have these glyph names and, in its ToUnicode map, these claims.

        `program` embeds one of MuPDF's own fonts, such as "symb". Gives the font's resource name.
        """
        differences = " ".join(f"{code} /{glyph}" for code, glyph in glyph_names.items())
        entries = f"/BaseFont/{name}/Encoding<</Differences[{differences}]>>"
        entries += f"/FirstChar 0/LastChar 255/Widths[{'550 ' * 256}]"
        if program:
            file = self._stream(pymupdf.Font(program).buffer, "/Subtype/Type1C")
            entries += f"/FontDescriptor<</FontName/{name}/Flags 4/FontFile3 {file} 0 R>>"
        if claims:
            pairs = "".join(f"<{code:02x}> <{ord(c):04x}>" for code, c in claims.items())
            source = "begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
            source += f"{len(claims)} beginbfchar {pairs} endbfchar endcmap"
            entries += f"/ToUnicode {self._stream(source.encode())} 0 R"
        return self._add_font(f"/Subtype/Type1{entries}")

    def type3_font(self, code, glyph, operators):
        """A font of one glyph that these operators draw, in thousandths of an em."""
        return self._add_font(
            "/Subtype/Type3/FontBBox[0 0 1000 1000]/FontMatrix[.001 0 0 .001 0 0]"
            f"/CharProcs<</{glyph} {self._stream(operators.encode())} 0 R>>"
            f"/Encoding<</Differences[{code}/{glyph}]>>"
            f"/FirstChar {code}/LastChar {code}/Widths[700]"
        )

    def _add_font(self, entries):
        number = self._object(f"/Type/Font{entries}")
        self.text(0, 0, " ")  # makes the page's font dictionary
        resources = int(self.document.xref_get_key(self.page.xref, "Resources")[1].split()[0])
        self.document.xref_set_key(resources, f"Font/S{number}", f"{number} 0 R")
        return f"S{number}"

    def run(self, y, *parts):
        """One line at x = 50: strings in Times, and (font, code) pairs."""
        self.text(0, 0, " ")
        shown = [
            f"/tiro 10 Tf <{part.encode('latin-1').hex()}> Tj"
            if isinstance(part, str)
            else f"/{part[0]} 10 Tf <{part[1]:02x}> Tj"
            for part in parts
        ]
        self.operators(f"BT 50 {800 - y} Td {' '.join(shown)} ET")

    def operators(self, source):
        last = self.page.get_contents()[-1]
        self.document.update_stream(last, self.document.xref_stream(last) + f"\n{source}".encode())

    def data(self, **options):
        return self.document.tobytes(**options)

    def pages(self):
        return load_pages(self.data(), ReadOptions())

    def lines(self):
        return [line.text for page in self.pages() for line in page.lines]

    def _object(self, entries):
        number = self.document.get_new_xref()
        self.document.update_object(number, f"<<{entries}>>")
        return number

    def _stream(self, data, entries=""):
        number = self._object(entries)
        self.document.update_stream(number, data)
        return number
