"""The fonts of an open PDF: what they claim about each glyph, and a way to correct the claim.

A correction is a ToUnicode map, written into the copy of the file in memory. MuPDF then extracts
the right text by itself, even where two subsets of one font give one code different meanings.
The `ll_` functions take borrowed pointers and cost a tenth of their wrappers.
"""

import re
from collections.abc import Iterator
from typing import Any

from pymupdf import mupdf

from litsift.articles.pdf.encodings import Glyph
from litsift.articles.pdf.shapes import Shape, shape_of
from litsift.articles.records import UNKNOWN_GLYPH

_MOST_CODES = 4096  # looked at in a composite font; Latin, Greek and signs come well before
_SPAN_NAME_LENGTH = 31  # MuPDF cuts a font's name here
_get = mupdf.ll_pdf_dict_gets


class Font:
    """A font dictionary. `settled` holds the codes whose text needs no further look."""

    def __init__(self, pointer: Any) -> None:
        self._object = mupdf.PdfObj(mupdf.ll_pdf_keep_obj(pointer))
        self._pointer = pointer
        self.name: str = _printable(mupdf.ll_pdf_to_name(_get(pointer, "BaseFont")))
        self._subtype = mupdf.ll_pdf_to_name(_get(pointer, "Subtype"))
        self._composite = self._subtype == "Type0"
        self.settled: set[int] = set()

    def may_set(self, span_font: str) -> bool:
        """False when spans with this font name are surely not in this font. Spares loading it."""
        return span_font in self.name or self._subtype in ("Type0", "Type3") or not self.name

    def differences(self) -> str:
        """The source of the `/Differences` array, which names glyphs."""
        return _source(mupdf.ll_pdf_dict_getp(self._pointer, "Encoding/Differences"))

    def codes(self) -> list[int]:
        """The codes of a simple font that may be in use: those with a width, and accents."""
        widths = _source(_get(self._pointer, "Widths")).strip("[]").split()
        if not widths or "R" in widths:
            return list(range(256))
        first = mupdf.ll_pdf_to_int(_get(self._pointer, "FirstChar"))
        listed = (code for code, width in enumerate(widths, first) if width != "0" or code < 32)
        return [0, *(code for code in listed if 0 < code < 256)]  # TeX's minus, 0, may be unlisted

    def correct(self, document: Any, texts: dict[int, str]) -> None:
        """Make these codes extract as these texts. Other codes keep their meaning."""
        digits = 4 if self._composite else 2
        entries = "".join(
            f"1 beginbfchar <{code:0{digits}x}> <{text.encode('utf-16-be').hex()}> endbfchar\n"
            for code, text in texts.items()
        )
        space = f"1 begincodespacerange <{'0' * digits}> <{'f' * digits}> endcodespacerange\n"
        source = f"begincmap\n{space}{entries}endcmap".encode()
        header = mupdf.pdf_new_dict(document, 1)
        earlier = self._object.pdf_dict_gets("ToUnicode")
        if earlier.pdf_is_stream():
            header.pdf_dict_puts("UseCMap", earlier)
        buffer = mupdf.fz_new_buffer_from_copied_data(source)
        self._object.pdf_dict_puts("ToUnicode", mupdf.pdf_add_stream(document, buffer, header, 0))
        if number := self._object.pdf_to_num():
            mupdf.pdf_purge_object_from_store(document, number)  # or the old map stays in use

    def load(self, document: Any) -> "LoadedFont | None":
        """The font's program and maps, or None when they are too damaged to load."""
        try:
            loaded = mupdf.ll_pdf_load_font(document.m_internal, None, self._pointer)
        except mupdf.FzErrorBase:
            return None
        return LoadedFont(self, loaded, self._composite)


class LoadedFont:
    """A font as MuPDF draws it."""

    def __init__(self, font: Font, loaded: Any, composite: bool) -> None:
        self._font, self._loaded, self._composite = font, loaded, composite
        self._program = mupdf.FzFont(mupdf.ll_fz_keep_font(loaded.font))
        name = _printable(mupdf.ll_fz_font_name(loaded.font))[:_SPAN_NAME_LENGTH]
        self.span_name = name[7:] if name.find("+") == 6 else name
        # Otherwise MuPDF draws a stand-in, whose shapes prove nothing.
        self.has_shapes = bool(loaded.is_embedded or loaded.font.t3procs)

    def __del__(self) -> None:
        mupdf.ll_pdf_drop_font(self._loaded)

    def glyphs(self) -> Iterator[Glyph]:
        """Every glyph that the font holds and that is not settled."""
        names = _names_by_code(self._font.differences())
        loaded, to_unicode = self._loaded, self._loaded.to_unicode
        count = min(_MOST_CODES, max(loaded.cid_to_gid_len, loaded.font.glyph_count))
        for code in range(count) if self._composite else self._font.codes():
            number = mupdf.ll_pdf_font_cid_to_gid(loaded, code)
            if (number <= 0 and code not in names) or code in self._font.settled:
                continue
            name = names.get(code, "")
            if not name and not self._composite and self.has_shapes:
                name = _printable(mupdf.fz_get_glyph_name2(self._program, number))
                name = "" if name.isdigit() or name == ".notdef" else name
            named = mupdf.ll_fz_unicode_from_glyph_name(name) if name else 0
            mapped = mupdf.ll_pdf_lookup_cmap(to_unicode, code) if to_unicode else -1
            if mapped < 32 and not name and not self._composite and code >= 32:
                mapped = code
            claimed = _character(mapped) or _character(named) or UNKNOWN_GLYPH
            yield Glyph(code, name, _character(named), claimed)

    def shape(self, glyph: Glyph) -> Shape | None:
        """What the glyph looks like, or None when it is blank."""
        return shape_of(self._program, mupdf.ll_pdf_font_cid_to_gid(self._loaded, glyph.code))


def new_fonts(page: Any, known: dict[int, Font]) -> list[Font]:
    """The fonts of a page and its forms that are not yet `known`, to which they are added."""
    found: list[Font] = []
    forms: set[int] = set()
    pending = [mupdf.ll_pdf_dict_gets_inheritable(page.m_internal, "Resources")]
    while pending:
        resources = pending.pop()
        for pointer in _values(_get(resources, "Font")):
            key = mupdf.ll_pdf_to_num(pointer) or -int(pointer)
            if key not in known and mupdf.ll_pdf_is_dict(pointer):
                known[key] = Font(pointer)
                found.append(known[key])
        for pointer in _values(_get(resources, "XObject")):
            if (number := mupdf.ll_pdf_to_num(pointer)) not in forms:
                forms.add(number)
                pending.append(_get(pointer, "Resources"))
    return found


def _source(array: Any) -> str:
    """An array as PDF source, which is quicker to search than to walk."""
    if not array or not mupdf.ll_pdf_is_array(array):
        return ""
    buffer = mupdf.FzBuffer(256)
    output = mupdf.FzOutput(buffer)
    mupdf.ll_pdf_print_obj(output.m_internal, mupdf.ll_pdf_resolve_indirect(array), 1, 1)
    output.fz_close_output()
    return str(buffer.fz_buffer_extract().decode("latin-1"))


def _values(dictionary: Any) -> list[Any]:
    count = mupdf.ll_pdf_dict_len(dictionary)
    return [mupdf.ll_pdf_dict_get_val(dictionary, i) for i in range(count)]


def _names_by_code(differences: str) -> dict[int, str]:
    names, code = {}, 0
    for name, number in re.findall(r"/([^\s/\]]*)|(\d{1,5})", differences):
        if number:
            code = int(number)
            continue
        if name != ".notdef":
            names[code] = name
        code += 1
    return names


def _character(code: int) -> str:
    is_text = 32 <= code < 127 or 160 <= code < 0xD800 or 0xE000 <= code < 0x110000
    return chr(code) if is_text and code != 0xFFFD else ""


def _printable(name: str) -> str:
    """Names are bytes, and those that are no UTF-8 arrive as lone surrogates."""
    return name.encode("utf-8", "replace").decode()
