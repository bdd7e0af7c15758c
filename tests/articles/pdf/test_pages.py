import random
import shutil

import pymupdf
import pytest
from pdf_drawing import Drawing

from litsift.articles.errors import DocumentError
from litsift.articles.options import ReadOptions
from litsift.articles.pdf.pages import load_pages

SENTENCE = "The mean error was 2.4 mm in 31 patients."
needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")


def written(pages=1):
    drawing = Drawing()
    for number in range(pages):
        if number:
            drawing.new_page()
        drawing.text(50, 100, SENTENCE, 12)
    return drawing


def scan():
    picture = written().page.get_pixmap(dpi=150, clip=(0, 50, 400, 150))
    document = pymupdf.open()
    document.new_page(width=400, height=100).insert_image((0, 0, 400, 100), pixmap=picture)
    return document.tobytes()


def refusal(data, **options):
    with pytest.raises(DocumentError) as caught:
        load_pages(data, ReadOptions(**options))
    return caught.value


def test_a_password_to_open_is_refused_but_an_owners_is_not():
    locked = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "owner", "permissions": 0}
    assert refusal(written().data(user_pw="user", **locked)).status == "encrypted"
    assert load_pages(written().data(**locked), ReadOptions())[0].lines[0].text == SENTENCE


def test_too_many_pages():
    error = refusal(written(3).data(), max_pages=2)
    assert error.status == "too_large"
    assert "--max-pages" in error.reason


@pytest.mark.parametrize("data", [b"%PDF-1.7\n", b"%PDF-1.4\n1 0 obj\n<</Type/Catalog>>\nendobj\n"])
def test_rubbish_is_unreadable_without_noise(data, capfd):
    error = refusal(data)
    assert error.status == "unreadable"
    assert "Download it again" in error.reason
    assert capfd.readouterr() == ("", "")


def test_a_file_that_is_cut_short_says_what_is_missing(capfd):
    data = written(6).data()
    pages = load_pages(data[: len(data) // 2], ReadOptions())
    assert pages[0].lines[0].text == SENTENCE
    assert "cut short" in pages[0].warnings[0]
    assert not pages[-1].lines
    assert "Page 6" in pages[-1].warnings[0]
    assert capfd.readouterr() == ("", "")


def test_a_page_whose_content_is_corrupt_says_so():
    drawing = written(2)
    stream = drawing.page.get_contents()[0]
    drawing.document.update_stream(stream, b"x\x9c\xff\xff not deflated", compress=False)
    drawing.document.xref_set_key(stream, "Filter", "/FlateDecode")
    first, second = drawing.pages()
    assert not first.warnings
    assert "Page 2 is damaged" in second.warnings[0]


def test_a_sound_file_has_no_warnings():
    assert [page.warnings for page in written(2).pages()] == [(), ()]


def test_damage_gives_pages_or_a_refusal():
    drawing = written(2)
    drawing.run(200, "shift ", (drawing.font("AdvP4C4E74", {2: "C0"}), 2), "2")
    chance, outcomes = random.Random(1), set()
    for _ in range(60):
        data = bytearray(drawing.data())
        for _ in range(25):
            data[chance.randrange(9, len(data))] = chance.randrange(256)
        try:
            outcomes.add(bool(load_pages(bytes(data), ReadOptions())))
        except DocumentError as error:
            outcomes.add(error.status)
    assert True in outcomes
    assert outcomes <= {True, "unreadable"}


def test_annotations_are_not_read():
    drawing = written()
    drawing.page.add_freetext_annot((50, 200, 300, 230), "a reader's note")
    assert drawing.lines() == [SENTENCE]


def test_text_outside_the_page_is_not_read():
    drawing = written()
    drawing.text(700, 100, "printer's slug")
    assert drawing.lines() == [SENTENCE]


def test_a_rotated_page_is_read_as_it_is_shown():
    drawing = Drawing()
    drawing.text(100, 700, SENTENCE, rotate=90)
    drawing.page.set_rotation(90)
    (page,) = drawing.pages()
    assert (page.width, page.height) == (800, 600)
    assert (page.lines[0].upright, page.lines[0].x0, page.lines[0].baseline) == (True, 100, 100)


@pytest.mark.parametrize("angle", [90, 270])
def test_a_page_printed_sideways_is_turned(angle):
    drawing = Drawing()
    drawing.text(50, 30, "Running head")
    for row in range(10):
        drawing.text(100 + 14 * row, 400, SENTENCE, rotate=angle)
    (page,) = drawing.pages()
    assert [line.upright for line in page.lines] == [False] + [True] * 10
    assert all(0 < line.x0 < page.width and 0 < line.y0 < page.height for line in page.lines)


def test_a_publishers_invisible_text_is_marked_as_recognised():
    drawing = Drawing()
    drawing.text(50, 100, SENTENCE, render_mode=3)
    assert (drawing.pages()[0].ocr, drawing.lines()) == (True, [SENTENCE])
    assert not written().pages()[0].ocr


def test_a_scan_names_the_remedy():
    (page,) = load_pages(scan(), ReadOptions())
    assert not page.lines
    assert "--ocr" in page.warnings[0]


@needs_tesseract
def test_a_scan_is_recognised_on_request():
    (page,) = load_pages(scan(), ReadOptions(ocr=True))
    assert (page.ocr, page.warnings) == (True, ())
    assert [line.text for line in page.lines] == [SENTENCE]
    assert page.lines[0].baseline == pytest.approx(50, abs=2)


def test_tesseract_is_needed_for_scans_only(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "Install it" in refusal(scan(), ocr=True).reason
    assert not load_pages(written().data(), ReadOptions(ocr=True))[0].ocr


@needs_tesseract
def test_tesseract_without_its_language(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    assert "--list-langs" in refusal(scan(), ocr=True).reason
