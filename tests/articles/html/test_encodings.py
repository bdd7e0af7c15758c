import codecs

import pytest
from web_pages import page, read_page, texts

WESTERN = "The drift in Málaga was 3.5 ± 0.2 µm – “small” – at 20 °C on the pond."
RUSSIAN = "Бумажные лодки плывут к камышам, когда ветер дует со стороны старого сада."
JAPANESE = "紙の舟は果樹園から風が吹くといつも葦の方へ流れていくことが分かりました。"


def encoded(sentence, encoding, declared=None):
    head = f'<meta charset="{declared}">' if declared else ""
    return page(f"<p>{sentence}</p>", head=head).encode(encoding)


@pytest.mark.parametrize(
    ("sentence", "encoding", "declared"),
    [
        *(
            (WESTERN, encoding, None)
            for encoding in "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split()  # noqa: SIM905
        ),
        (WESTERN, "cp1252", "iso-8859-1"),
        (WESTERN, "cp1252", "utf-8"),
        (WESTERN, "cp1252", "no-such-encoding"),
        (WESTERN, "cp1252", "hex"),
        (WESTERN, "cp1252", "utf-16"),
        (WESTERN, "utf-8", "iso-8859-1"),
        (WESTERN, "utf-8", "utf-16"),
        (WESTERN, "utf-16", "utf-8"),
        (WESTERN, "mac-roman", "macintosh"),
        (RUSSIAN, "koi8-r", "koi8-r"),
        (RUSSIAN, "cp1251", None),
        (RUSSIAN, "cp1251", "utf-8"),
        (JAPANESE, "shift_jis", "Shift_JIS"),
        (JAPANESE, "euc-jp", None),
        (JAPANESE, "iso2022-jp", "iso-2022-jp"),
    ],
)
def test_text_survives_any_encoding_and_any_claim_about_it(sentence, encoding, declared):
    assert sentence in texts(read_page(encoded(sentence, encoding, declared)))


def test_windows_text_pasted_into_utf8():
    data = encoded(WESTERN, "utf-8").replace("±".encode(), "±".encode("cp1252"))
    assert WESTERN in texts(read_page(data))


def test_a_byte_order_mark_left_before_windows_text():
    assert WESTERN in texts(read_page(codecs.BOM_UTF8 + encoded(WESTERN, "cp1252")))


def test_xhtml_with_a_declaration():
    markup = '<?xml version="1.0" encoding="ISO-8859-1"?>' + page(f'<a id="x"/><p>{WESTERN}</p>')
    assert WESTERN in texts(read_page(markup.encode("cp1252")))
