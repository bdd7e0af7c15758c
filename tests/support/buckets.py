"""Filling a bucket, and comparing what it gives with what a folder gives."""

import json

import dumps

from litsift.store.storage import storage_for


def upload(root, files):
    for name, data in files.items():
        storage_for(root).write(f"{root}/{name}", data)
    return root


def names(root):
    return sorted(entry.location[len(root) + 1 :] for entry in storage_for(root).walk(root))


def rows(output, root):
    """Every table, without what depends on where the files lie."""
    text = json.dumps(dumps.views(output)).replace(f"{root}/", "")
    return json.loads(
        text, object_pairs_hook=lambda pairs: {k: v for k, v in pairs if k not in ("id", "stamp")}
    )


def local_rows(folder, files):
    root = dumps.write(folder / "in", files)
    dumps.run(root, folder / "out")
    return rows(folder / "out", root)


def mixed_dump(examples, loose, packed):
    """Every format, an archive, and a file that fails. Each study takes a moment to parse."""
    slow = [(name, data + b"<!-- SLOW -->") for name, data in dumps.studies(loose + packed).items()]
    files = {f"samples/{path.name}": path.read_bytes() for path in examples.glob("articles/*")}
    archive = {"z.tar.gz": dumps.tar(dict(slow[loose:]))}
    return files | dict(slow[:loose]) | archive | {"broken.pdf": b"%PDF-1.4 and no more"}
