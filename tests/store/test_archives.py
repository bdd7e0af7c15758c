import gzip
import io
import zipfile

import dumps
import pytest
from dumps import studies, study, tar, zipped

from litsift.store.archive_listing import list_archive
from litsift.store.catalogue import Catalogue
from litsift.store.disk import Disk
from litsift.store.items import Item
from litsift.store.limits import Limits
from litsift.store.sources import Fetcher, read_source


class Unseekable(io.BytesIO):
    def seek(self, *_):
        raise OSError


def streamed_zip(files):
    """As download services write them: sizes follow the data."""
    packed = Unseekable()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


PACKERS = {
    "dump.tar": lambda files: tar(files, ""),
    "dump.tar.gz": tar,
    "dump.tar.xz": lambda files: tar(files, "xz"),
    "dump.zip": zipped,
    "stored.zip": lambda files: zipped(files, zipfile.ZIP_STORED),
    "streamed.zip": streamed_zip,
}


def unpacked(path):
    """The contents by name, and the reason if the archive is damaged."""
    with path.open("rb") as stream:
        items = list_archive(stream, Item(str(path)), Limits()).items
    fetcher = Fetcher(Limits())
    files = {i.source.removeprefix(f"{path}/"): fetcher.fetch(i) for i in items if not i.status}
    fetcher.close()
    return files, "".join(item.reason for item in items)


@pytest.mark.parametrize("name", PACKERS)
def test_members_come_out_as_they_went_in(tmp_path, name):
    files = {"./a/é.xml": study(1), "b.xml.gz": gzip.compress(study(2)), "a/figure.png": b"x"}
    (tmp_path / name).write_bytes(PACKERS[name](files))
    assert unpacked(tmp_path / name) == ({"a/é.xml": study(1), "b.xml.gz": study(2)}, "")
    assert read_source(f"{tmp_path}/{name}/a/é.xml") == study(1)


@pytest.mark.parametrize("name", [name for name in PACKERS if "xz" not in name])
def test_a_truncated_archive_keeps_what_came_before_the_damage(tmp_path, name):
    files = studies(10, padding=20_000)
    whole = PACKERS[name](files)
    (tmp_path / name).write_bytes(whole[: len(whole) * 55 // 100])
    kept, reason = unpacked(tmp_path / name)
    assert kept == dict(list(files.items())[:5])
    assert "damaged" in reason


def test_a_tar_cut_between_two_members_does_not_pass_for_whole(tmp_path):
    (tmp_path / "a.tar").write_bytes(tar({"1.xml": b"x" * 512, "2.xml": b"y"}, "")[:1024])
    kept, reason = unpacked(tmp_path / "a.tar")
    assert list(kept) == ["1.xml"]
    assert "breaks off" in reason


def test_nothing_is_taken_from_an_archive_whose_checksum_is_wrong(tmp_path):
    packed = gzip.compress(tar({"1.xml": study(1, error=1.5)}, ""), compresslevel=0)
    (tmp_path / "a.tar.gz").write_bytes(packed.replace(b"1.5 ", b"7.5 "))
    kept, reason = unpacked(tmp_path / "a.tar.gz")
    assert not kept
    assert "checksum" in reason


def test_a_damaged_member_of_a_zip_spares_the_others(tmp_path):
    packed = zipped(
        {"1.xml": study(1, error=1.5), "2.xml": study(2, error=2.5)}, zipfile.ZIP_STORED
    )
    root = dumps.write(tmp_path / "in", {"a.zip": packed.replace(b"1.5 ", b"7.5 ")})
    dumps.run(root, tmp_path / "out")
    assert dumps.errors(tmp_path / "out", root) == {"a.zip/2.xml": 2.5}
    assert dumps.statuses(tmp_path / "out", root)["a.zip/1.xml"] == "unreadable"


def test_limits_on_archives_name_their_options(tmp_path):
    files = {
        "deep.zip": zipped({"b.tar.gz": tar({"1.xml": study(1), "c.zip": zipped({})})}),
        "bomb.xml.gz": gzip.compress(bytes(3_000_000)),
        "bomb.zip": zipped({"2.xml": bytes(3_000_000)}),
        "big.xml": bytes(60_000),
    }
    root = dumps.write(tmp_path / "in", files)
    limits = Limits(max_bytes=50_000, max_expanded_bytes=100_000, max_archive_depth=2)
    dumps.run(root, tmp_path / "out", limits=limits)
    rows = dumps.view(tmp_path / "out", "documents")
    reasons = {row["source"].removeprefix(f"{root}/"): row["reason"] for row in rows}
    assert reasons.pop("deep.zip/b.tar.gz/1.xml") == ""
    assert {name: reason.split("Raise ")[1].split()[0] for name, reason in reasons.items()} == {
        "deep.zip/b.tar.gz/c.zip": "--max-archive-depth",
        "bomb.xml.gz": "--max-expanded-bytes",
        "bomb.zip/2.xml": "--max-expanded-bytes",
        "big.xml": "--max-bytes",
    }


def test_a_large_gzip_is_entered_in_the_middle_and_listed_only_once(tmp_path, monkeypatch):
    files = studies(60, padding=100_000)
    path = dumps.write(tmp_path, {"a.tar.gz": tar(files)}) / "a.tar.gz"
    archive = Item(str(path), path.stat().st_size, "1")
    first = Catalogue(str(tmp_path / "cache"), writable=True)
    items = first.contents(archive, Limits()).items
    first.save()

    packed = bytearray(path.read_bytes())
    packed[2_000_000:3_000_000] = bytes(1_000_000)  # whoever reads through it now fails
    path.write_bytes(packed)
    assert Fetcher(Limits()).fetch(items[-1]) == files["study0059.xml"]

    monkeypatch.delattr(Disk, "open")
    assert Catalogue(str(tmp_path / "cache")).contents(archive, Limits()).items == items


def test_a_repacked_archive_costs_only_its_changed_members(tmp_path):
    root = dumps.write(tmp_path / "in", {"a.tar.gz": tar(studies(3))[:-4]})
    assert dumps.run(root, tmp_path / "out").failed == 1
    dumps.write(root, {"a.tar.gz": tar(studies(4) | {"study0000.xml": study(0, error=9.5)})})
    dumps.run(root, tmp_path / "out")
    assert dumps.statuses(tmp_path / "out", root)["a.tar.gz"] == "skipped"
    assert list(dumps.errors(tmp_path / "out", root).values()) == [9.5, 1.5, 1.5, 1.5]
    again = {row["source"] for row in dumps.view(tmp_path / "out", "documents", run=2)}
    assert f"{root}/a.tar.gz/study0001.xml" not in again
