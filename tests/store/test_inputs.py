import gzip
import os

import dumps
import pytest
from dumps import study

from litsift.articles.errors import UsageError
from litsift.store.inputs import Inputs
from litsift.store.limits import Limits


def listed(root, *arguments, output=None):
    inputs = Inputs([str(argument) for argument in arguments], Limits(), output and str(output))
    return [item.source.removeprefix(f"{root}/") for item in inputs.items()], inputs.ignored


def test_a_tree_gives_its_articles_and_counts_the_clutter(tmp_path):
    names = [
        "a.PDF",
        "b/c.nxml",
        "b/fig.JPG",
        "__MACOSX/a.pdf",
        "b/._c.nxml",
        ".DS_Store",
        "d.docx",
    ]
    dumps.write(tmp_path, dict.fromkeys(names, b"x"))
    assert listed(tmp_path, tmp_path) == (["a.PDF", "d.docx", "b/c.nxml"], 4)


def test_a_file_that_is_named_is_never_ignored(tmp_path):
    dumps.write(tmp_path, {"really-a-paper.png": b"x"})
    assert listed(tmp_path, tmp_path / "really-a-paper.png") == (["really-a-paper.png"], 0)


def test_globs_cross_folders_and_brackets_in_a_real_name_are_no_glob(tmp_path):
    dumps.write(
        tmp_path, dict.fromkeys(["a/1.xml", "a/b/2.xml", "a/3.pdf", "é [1] 5%/4.xml"], b"x")
    )
    assert listed(tmp_path, tmp_path / "a/**/*.xml")[0] == ["a/1.xml", "a/b/2.xml"]
    assert listed(tmp_path, tmp_path / "é [1] 5%")[0] == ["é [1] 5%/4.xml"]


def test_symlink_loops_end_and_a_file_keeps_its_real_path(tmp_path):
    dumps.write(tmp_path, {"real/1.xml": b"x"})
    (tmp_path / "real/loop").symlink_to(tmp_path)
    (tmp_path / "alias").symlink_to(tmp_path / "real")
    assert listed(tmp_path, tmp_path)[0] == ["real/1.xml"]


def test_the_output_folder_is_not_read_under_any_name(tmp_path):
    dumps.write(tmp_path, {"in/1.xml": b"x", "in/out/report/index.html": b"x"})
    (tmp_path / "alias").symlink_to(tmp_path / "in")
    assert listed(tmp_path, tmp_path / "alias", output=tmp_path / "in/out") == (["alias/1.xml"], 0)
    with pytest.raises(UsageError, match="part of the output folder"):
        listed(tmp_path, tmp_path / "in", output=tmp_path / "in")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_of_paths_accounts_for_every_line(tmp_path, encoding):
    dumps.write(tmp_path, {"é.xml": study(1), "more/2.xml": study(2)})
    lines = f'é.xml\r\n\r\n# a remark\r\n"{tmp_path}/more"\r\ngone.xml\r\n'
    (tmp_path / "list.txt").write_bytes(lines.encode(encoding))
    dumps.run(f"@{tmp_path}/list.txt", tmp_path / "out")
    assert dumps.statuses(tmp_path / "out", tmp_path) == {
        "é.xml": "ok",
        "more/2.xml": "ok",
        "gone.xml": "unreadable",
    }


@pytest.mark.parametrize(
    ("argument", "message"),
    [("nothing", "no file or folder"), ("*.none", "No file matches"), ("@none", "Cannot read")],
)
def test_a_wrong_argument_is_refused_at_once(argument, message):
    with pytest.raises(UsageError, match=message):
        Inputs([argument], Limits())


def test_odd_files_each_get_a_status_and_a_reason(tmp_path, examples):
    import pymupdf

    pdf = (examples / "articles/mask-setup.pdf").read_bytes()
    locked = pymupdf.open(stream=pdf).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="x")
    files = {
        "empty.pdf": b"",
        "cut.pdf": pdf[:300],
        "cut.xml.gz": gzip.compress(study(1))[:-30],
        "locked.pdf": locked,
        "page.pdf": (examples / "articles/breast-board.html").read_bytes(),
        "single.xml.gz": gzip.compress(study(1)),
        "words.docx": dumps.zipped({"word/document.xml": "<w/>"}),
        os.fsdecode(b"latin-\xe9.xml"): study(2),
    }
    root = dumps.write(tmp_path / "in", files)
    (root / "dangling.pdf").symlink_to("nowhere")
    os.mkfifo(root / "pipe.pdf")
    dumps.run(root, tmp_path / "out")
    assert dumps.statuses(tmp_path / "out", root) == {
        "empty.pdf": "unreadable",
        "cut.pdf": "unreadable",
        "cut.xml.gz": "unreadable",
        "locked.pdf": "encrypted",
        "page.pdf": "ok",
        "single.xml.gz": "ok",
        "words.docx": "unsupported",
        os.fsdecode(b"latin-\xe9.xml"): "ok",
        "dangling.pdf": "unreadable",
        "pipe.pdf": "unreadable",
    }
    for row in dumps.view(tmp_path / "out", "documents"):
        assert bool(row["reason"]) == (row["status"] != "ok")


def test_a_library_export_keeps_its_records(tmp_path):
    def export(second_file):
        (tmp_path / "library.ris").write_text(
            "TY  - JOUR\nID  - one\nTI  - My own title\nL1  - files/1.xml\nER  - \n"
            f"TY  - JOUR\nID  - two\nTI  - On order\n{second_file}ER  - \n"
            "TY  - JOUR\nID  - three\nTI  - A copy\nL1  - files/1.xml\nER  - \n"
        )
        dumps.run([tmp_path / "files/1.xml", tmp_path / "library.ris"], tmp_path / "out")
        rows = dumps.view(tmp_path / "out", "documents")
        return [(row["record_id"], row["status"]) for row in rows]

    dumps.write(tmp_path, {"files/1.xml": study(1), "files/2.xml": study(2)})
    assert export("") == [("one", "ok"), ("three", "skipped"), ("two", "no_file")]
    [hit] = dumps.view(tmp_path / "out", "sentences")
    assert (hit["record_id"], hit["title"]) == ("one", "My own title")
    after = export("L1  - files/2.xml\n")
    assert ("two", "ok") in after
    assert ("two", "no_file") not in after
