"""Real faults in the real parser process, set off by a word in the file."""

HOOK = """
import sys

if "litsift.articles.parser_child" in sys.orig_argv:
    import ctypes, os, re, time
    import litsift.articles.read as module

    real = module.read_drafts

    def faulty(data, options):
        if b"SEGFAULT" in data:
            ctypes.string_at(0)
        if b"HANG" in data:
            open(os.path.join(os.path.dirname(__file__), "hanging"), "w").close()
            re.match("(a+)+b", "a" * 99)  # holds the interpreter lock, as C code would
        if b"GLUTTON" in data:
            hoard = [b"x" * 20_000_000 for _ in range(100)]
        if b"SLOW" in data:
            time.sleep(0.03)
        return real(data, options)

    module.read_drafts = faulty
"""


def install(folder, monkeypatch):
    """Returns the file that appears once a parser hangs."""
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(HOOK)
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    return folder / "hanging"
