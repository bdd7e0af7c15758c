import multiprocessing
import os
import signal

import numpy as np
import pymupdf
import pytest

from litsift.reports import crop_worker
from litsift.reports.crop_worker import CropError, CropWorker, Passage
from litsift.reports.crops import crop_passages
from litsift.reports.page_places import find_sentence, find_table_row, page_words

TABLE = [
    ["Table 1. Drift by axis", "", ""],
    ["Lateral", "0.5 6 1.2", "22.8"],
    ["Lateral", "0.5 6 1.3", "2.9"],
    ["Vertical", "0.7 6 1.2", "1.0"],
]


def pdf(*pages):
    """Each page is a list of (x, y, text)."""
    document = pymupdf.open()
    for texts in pages:
        page = document.new_page()
        for x, y, text in texts:
            page.insert_text((x, y), text, fontsize=10)
    return document


def words_of(document):
    return [word for page in document for word in page_words(page, page.number + 1)]


def spelt(words):
    return " ".join(word.text for word in words)


def highlighted(crop):
    picture = pymupdf.Pixmap(crop.png)
    pixels = np.frombuffer(picture.samples, np.uint8).reshape(picture.h, picture.w, 3)
    return np.argwhere((pixels[..., 0] == 255) & (pixels[..., 2] < 130))


def test_a_sentence_is_found_through_garbled_symbols_and_hyphenation():
    printed = "It began. The mean dis-\nplacement was 22.8 6 0.3 mm.16 It ended."
    found = find_sentence(
        "The mean displacement was −2.8 ± 0.3 mm.¹⁶", words_of(pdf([(50, 100, printed)]))
    )
    assert spelt(found) == "The mean dis- placement was 22.8 6 0.3 mm.16"


def test_a_sentence_that_is_not_there_is_not_highlighted():
    document = pdf([(50, 100, "The mean age of the patients was 61 years.")])
    ((crop,),) = crop_passages(document.tobytes(), [Passage("The mean drift came to 2 mm.", 1)])
    assert not crop.highlighted
    assert len(highlighted(crop)) == 0


def test_a_sentence_over_a_page_break_is_not_taken_for_its_twin():
    document = pdf(
        [
            (50, 100, "The drift of the whole couch was 0.7 mm in all."),
            (50, 780, "The drift of the whole couch"),
            (280, 820, "Invented Letters 7"),
        ],
        [(50, 60, "was 0.2 mm at rest. Next came more.")],
    )
    text = "The drift of the whole couch was 0.2 mm at rest."
    found = find_sentence(text, words_of(document))
    assert spelt(found) == text
    assert found[0].middle > 700
    (crops,) = crop_passages(document.tobytes(), [Passage(text, 1)])
    assert [(crop.page, len(highlighted(crop)) > 0) for crop in crops] == [(1, True), (2, True)]


def test_a_row_is_found_in_a_table_stored_by_columns():
    cells = [(50 + 150 * x, 100 + 14 * y, row[x]) for x in range(3) for y, row in enumerate(TABLE)]
    words = words_of(pdf(cells))
    assert spelt(find_table_row("Lateral | 0.5 ± 1.3 | 2.9", words)) == "Lateral 0.5 6 1.3 2.9"
    assert spelt(find_table_row("Lateral | 0.5 ± 1.2 | −2.8", words)) == "Lateral 0.5 6 1.2 22.8"


@pytest.mark.parametrize(("text_turn", "page_turn"), [(0, 0), (90, 0), (270, 0), (90, 90)])
def test_a_crop_is_upright_and_its_highlight_covers_the_text(text_turn, page_turn):
    text = "The couch drifted by 2.5 mm in an hour."
    document = pymupdf.open()
    page = document.new_page()
    page.insert_text((200, 400), text, fontsize=10, rotate=text_turn)
    page.add_highlight_annot(page.rect)  # a reader's own, which must not show
    page.set_rotation(page_turn)
    ((crop,),) = crop_passages(document.tobytes(), [Passage(text, 1)])
    height, width = np.ptp(highlighted(crop), axis=0)
    assert width > 8 * height
    assert 0.85 * crop.width < width < 0.97 * crop.width
    assert len(highlighted(crop)) < 0.9 * width * height  # the letters stand inside it


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(("fault", "message"), [("SIGKILL", "crashed"), ("SIGSTOP", "too long")])
def test_a_crash_or_a_hang_costs_one_file(monkeypatch, fault, message):
    data, passages = pdf([(50, 100, "It moved.")]).tobytes(), [Passage("It moved.", 1)]
    others = set(multiprocessing.active_children())
    worker = CropWorker()
    try:
        with pytest.raises(CropError, match="could not be drawn"):
            worker.crop(b"%PDF-1.4 and no more", passages)
        (child,) = set(multiprocessing.active_children()) - others
        os.kill(child.pid, getattr(signal, fault))
        with monkeypatch.context() as patch, pytest.raises(CropError, match=message):
            patch.setattr(crop_worker, "_SECONDS_A_FILE", 0)
            worker.crop(data, passages)
        assert worker.crop(data, passages)[0][0].highlighted
    finally:
        worker.close()
    assert set(multiprocessing.active_children()) == others
