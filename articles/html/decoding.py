"""A page's bytes as UTF-8, whatever encoding it has or claims to have."""

import codecs
import re

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Browsers read these labels as a wider encoding, so pages that carry them use the wider one.
_WIDER = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_LEGACY_NAME = re.compile(r"cp\d+|iso8859|iso2022|euc|gb|big5|koi8|mac|shift|tis")
_GUESSES = ["cp1251", "cp1253", "koi8_r", "gb18030", "big5", "cp932", "euc_jp", "cp949"]
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_HIGH_BYTES = re.compile(rb"[\x80-\xff]+")


def as_utf8(data: bytes) -> bytes:
    """The bytes are believed before the declaration, which often outlives a conversion."""
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        data.decode()
    except UnicodeDecodeError:
        text = _mostly_utf8(data) or data.decode(_legacy_encoding(data), "replace")
        return text.encode(errors="replace")
    if b"\x1b" in data and data.isascii():  # ISO-2022 uses no high bytes, so it passes for UTF-8
        return data.decode(_legacy_encoding(data), "replace").encode()
    return data


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    if head.count(0) * 4 < len(head):
        return None
    bits = 32 if head.count(0) * 5 > len(head) * 3 else 16
    return f"utf-{bits}-{'le' if head[0] else 'be'}"


def _mostly_utf8(data: bytes) -> str | None:
    """UTF-8 into which some Windows text was pasted, or that is cut off within a character."""
    text = data.decode("utf-8", "surrogateescape")
    strays = len(_STRAY_BYTE.findall(text))
    valid = len(text) - len(text.encode("ascii", "ignore")) - strays
    if valid < strays:
        return None
    return _STRAY_BYTE.sub(lambda m: bytes([ord(m[0]) & 0xFF]).decode("cp1252", "replace"), text)


def _legacy_encoding(data: bytes) -> str:
    from bs4.dammit import EncodingDetector  # slow to import, and few pages need it

    label = EncodingDetector.find_declared_encoding(data, is_html=True, search_entire_document=True)
    try:
        declared = codecs.lookup((label or "").removeprefix("x-")).name
    except (LookupError, ValueError):
        declared = ""
    declared = _WIDER.get(declared, declared)
    if _LEGACY_NAME.match(declared) and declared != "cp1252":
        return declared
    return _guess(data)


def _guess(data: bytes) -> str:
    """Western text has high bytes in ones and twos, too few for statistics to judge by."""
    runs = _HIGH_BYTES.findall(data)
    if sum(len(run) for run in runs if len(run) > 2) * 2 <= sum(map(len, runs)):
        return "cp1252"
    from charset_normalizer import from_bytes

    words = b" ".join(piece for piece in re.split(rb"[<>]", data) if not piece.isascii())
    best = from_bytes(words, cp_isolation=_GUESSES).best()
    return best.encoding if best else "cp1252"
