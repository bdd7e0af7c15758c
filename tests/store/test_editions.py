import dumps
import pytest
from dumps import study, tar

from litsift.store.editions import editions
from litsift.store.items import Item


@pytest.mark.parametrize(
    "expected",
    [
        [["/d/a.nxml", "/d/a.PDF"]],
        [["/d/a.xml.gz", "/d/a.pdf", "/d/a.txt"], ["/d/a.html"]],
        [["/pdf/PMC1.pdf"], ["/xml/PMC1.xml"]],
        [["/d/a.pdf"], ["/d/a.PDF"]],
        [["/d/PMC1.10/PMC1.10.xml", "/d/PMC1.10/PMC1.10.pdf", "/d/PMC1.2/PMC1.2.xml"]],
        [["/d/PMC1.1/PMC1.1.xml"], ["/d/PMC12.1/PMC12.1.xml"]],
        [["/a.incr.2024-02-01.tar.gz/P/PMC1.xml", "/z.baseline.2024-01-01.tar.gz/P/PMC1.xml"]],
        [["/one.zip/paper.xml"], ["/two.zip/paper.xml"]],
    ],
)
def test_editions_are_grouped_best_first(expected):
    sources = [source for group in expected for source in reversed(group)]
    found = editions(Item(source) for source in sources * 2)
    assert [[item.source for item in group] for group in found] == expected


def test_the_xml_is_read_and_the_pdf_stands_in_when_it_has_no_text(tmp_path, examples):
    pdf = (examples / "articles/mask-setup.pdf").read_bytes()
    bodiless = b'<?xml version="1.0"?><article><front><article-meta/></front></article>'
    files = {"a.xml": study(1), "a.pdf": pdf, "b.xml": bodiless, "b.pdf": pdf}
    root = dumps.write(tmp_path / "in", files)
    dumps.run(root, tmp_path / "out")
    assert dumps.statuses(tmp_path / "out", root) == {
        "a.xml": "ok",
        "a.pdf": "skipped",
        "b.xml": "no_full_text",
        "b.pdf": "ok",
    }
    assert dumps.run(root, tmp_path / "out").due == 0

    (root / "a.xml").unlink()
    assert dumps.run(root, tmp_path / "out").done == 1
    assert dumps.statuses(tmp_path / "out", root)["a.pdf"] == "ok"


def test_a_later_version_supersedes_one_from_an_earlier_run(tmp_path):
    root = dumps.write(tmp_path / "in", {"PMC1.1/PMC1.1.xml": study(1, error=1.1)})
    dumps.run(root, tmp_path / "out")
    dumps.write(root, {"PMC1.2/PMC1.2.xml": study(1, error=1.2), "metadata/PMC1.2.json": b"{}"})
    record = dumps.run(root, tmp_path / "out")
    assert (record.done, record.skipped["superseded"], record.ignored) == (1, 1, 1)
    assert dumps.errors(tmp_path / "out", root) == {"PMC1.2/PMC1.2.xml": 1.2}


def test_an_increment_alone_supersedes_the_baseline_unless_its_copy_is_broken(tmp_path):
    old, new = "oa.baseline.2024-01-01.tar.gz", "oa.incr.2024-02-01.tar.gz"
    files = {
        old: tar({"P/PMC1.xml": study(1, error=1.1), "P/PMC2.xml": study(2, error=2.1)}),
        new: tar({"P/PMC1.xml": study(1, error=1.2), "P/PMC2.xml": b"broken"}),
    }
    root = dumps.write(tmp_path / "in", files)
    expected = {f"{new}/P/PMC1.xml": 1.2, f"{old}/P/PMC2.xml": 2.1}
    for name, order in {"forwards": [old, new], "backwards": [new, old]}.items():
        for archive in order:
            record = dumps.run(root / archive, tmp_path / name)
            assert record.skipped["not_reached"] == 0
        assert dumps.errors(tmp_path / name, root) == expected
        assert dumps.run(root, tmp_path / name).due == 0
