"""The report in a real browser, opened from disk."""

import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

import dumps
import pymupdf
import pytest
from stored_runs import Commands, found_in, invented, store_run

from litsift.articles.records import Reference, Sentence, TableRow
from litsift.models.findings import CommentList, Target
from litsift.reports import report_folder

playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright: the dev extra")
expect = playwright.expect
expect.set_options(timeout=30_000)

OFF_THE_NETWORK = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("needs Chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=OFF_THE_NETWORK)


@pytest.fixture
def page(browser):
    """Fails the test if the page raises an error or asks for anything but a file."""
    context = browser.new_context(offline=True)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def command(capsysbinary):
    return Commands(capsysbinary)


@pytest.fixture
def show(page, command):
    def open_report(output, view, *options):
        index = Path(command("report", output, *options).out.decode().strip())
        page.goto("about:blank")
        page.goto(f"{index.as_uri()}#{view}")

    return open_report


def save(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save decisions").click()
    download.value.save_as(folder / "decisions.json")
    return folder / "decisions.json"


def test_filter_reject_save_and_import(page, show, command, examples, tmp_path):
    papers = shutil.copytree(examples / "articles", tmp_path / "Revue é [1] #5%")
    output = tmp_path / "out é [1] #5%"
    dumps.run(papers, output)
    before = [row["text"] for row in command.rows(output)]
    (unwanted,) = (text for text in before if "−0.4 ± 1.2 mm" in text)

    show(output, "overview")
    page.get_by_role("link", name="Hits", exact=False).first.click()
    expect(page.locator(".row")).to_have_count(len(before))
    page.get_by_label("Any place").select_option("Body")
    page.get_by_role("searchbox").fill("QUILL -0.4")
    expect(page.locator(".row .found")).to_have_text([unwanted])
    expect(page.locator(".row mark").first).to_have_text("−0.4 ± 1.2 mm")
    expect(page.locator(".crop img")).not_to_have_js_property("naturalWidth", 0)
    link = urlsplit(page.locator("#open").evaluate("link => link.href"))
    assert (unquote(link.path), link.fragment) == (str(papers / "mask-setup.pdf"), "page=1")

    page.get_by_role("button", name="Reject").click()
    page.get_by_label("Note").fill("Also in Table 1")
    page.reload()
    expect(page.locator(".row")).to_have_attribute("data-decision", "reject")
    saved = save(page, tmp_path)
    assert "1 rejected" in command("import-decisions", output, saved).err
    assert [row["text"] for row in command.rows(output)] == [t for t in before if t != unwanted]
    assert "1 already known" in command("import-decisions", output, saved).err

    show(output, "hits?decision=reject")
    expect(page.locator(".row .note")).to_have_text(["Also in Table 1"])
    expect(page.get_by_role("button", name="Save decisions")).to_be_disabled()


def test_the_keyboard_is_enough(page, show, command, examples, tmp_path):
    study = found_in(examples / "articles" / "prostate-motion.xml", hits=["1.8 mm", "Wick found"])
    letter = found_in(examples / "articles" / "letter-on-masks.xml", links=["Quill"])
    show(store_run(tmp_path, [study, letter]), "hits")
    expect(page.locator(".row")).to_have_count(2)
    page.keyboard.type("arkunMine")
    page.keyboard.press("Escape")
    page.keyboard.type("mThe mean rotational error about the lateral axis")
    for key in ("Tab", "Enter", "3"):
        page.keyboard.press(key)
    expect(page.locator(".row")).to_contain_text(["Comments on Quill"])
    page.keyboard.press("a")
    with page.expect_download() as download:
        page.keyboard.press("s")
    command("import-decisions", tmp_path, download.value.path())
    rows = command.rows(tmp_path, "--with-rejected")
    assert [(row["decision"], row["note"]) for row in rows] == [
        *((None, "Mine"), ("reject", None), ("accept", None))
    ]
    assert rows[2]["text"].endswith("−1.4 ± 2.2°.")
    assert command.sheet(tmp_path, "--table", "comments")[0]["decision"] == "accept"


def test_every_paper_is_accounted_for(page, show, tmp_path):
    scan = pymupdf.open()
    scan.new_page().insert_image(
        (0, 0, 595, 842), pixmap=pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 9, 9))
    )
    files = {
        "a.xml": dumps.study(1),
        "copy.xml": dumps.study(1),
        "none.xml": dumps.study(2).replace(b"mean systematic set-up error was", b"room was"),
        "scan.pdf": scan.tobytes(),
        "broken.pdf": b"%PDF-1.4 and no more",
        "library.ris": b"TY  - JOUR\nID  - 7\nTI  - Never fetched\nER  - \n",
    }
    files["none.xml"] = files["none.xml"].replace("1.5 ± 0.4 mm".encode(), b"quiet")
    papers = dumps.write(tmp_path / "in", files)
    dumps.run([papers / name for name in files], tmp_path / "out")
    show(tmp_path / "out", "overview")
    outcomes = ["With hits", "Read, no hits", "Duplicate", "Scanned, no text"]
    outcomes += ["Record without a file", "Unreadable"]
    expect(page.locator(".bars").first.locator(".name")).to_have_text(outcomes)
    expect(page.locator(".bars").first.locator(".count")).to_have_text(["1"] * 6)
    page.get_by_role("link", name="Scanned").click()
    expect(page.locator(".row")).to_contain_text(["--ocr"])
    page.keyboard.press("2")
    expect(page.locator("#position")).to_have_text("1–1 of 1")
    page.get_by_label("With duplicates").select_option("With duplicates")
    expect(page.locator("#position")).to_have_text("1–2 of 2")


def test_tables_are_tables_and_links_to_check_come_first(page, show, tmp_path):
    def table_row(*cells):
        row = TableRow(table=0, cells=cells, headers=("Axis", "Mean"), caption="Drift")
        return Sentence(text=" | ".join(cells), kind="table", row=row, warnings=("Odd sign.",))

    def letter(name, confidence):
        about = {
            "score": 0.7,
            "found_in": (),
            "sentence": "We read it.",
            "reasons": ("Cited first.",),
        }
        target = Target(reference=Reference(text=name), confidence=confidence, **about)
        comments = CommentList(genre="comment", targets=(target,))
        return invented(f"/{name}.xml", f"Letter {name}.", comments=comments)

    study = invented("/study.xml", table_row("𝑥 axis", "2.5 mm"), table_row("Roll", ""))
    show(store_run(tmp_path, [study, letter("a", "sure"), letter("b", "check")]), "hits?kind=table")
    expect(page.locator("#list th")).to_have_text(["Axis", "Mean"])
    expect(page.locator("#list td:not(.review)")).to_have_text(["𝑥 axis", "2.5 mm", "Roll", ""])
    expect(page.locator("#list td mark")).to_have_text(["2.5 mm"])
    expect(page.locator("#details .warning")).to_have_text("Odd sign.")
    page.keyboard.press("Shift+R")
    expect(page.locator(".row[data-decision=reject]")).to_have_count(2)
    page.keyboard.press("3")
    expect(page.locator(".row .badge")).to_have_text(["check", "sure"])
    expect(page.locator(".row blockquote, .row .reason")).to_have_text(
        ["We read it.", "Cited first."] * 2
    )


def test_article_text_stays_text(page, show, tmp_path):
    markup = '</script><img src=x onerror="document.title=1">{{ 7 * 7 }} &lt; ")\\'
    paper = invented(f"/{markup}\udce9.xml", f"{markup} 2.5 mm", title=markup, authors=(markup,))
    show(store_run(tmp_path, [paper]), "overview")
    expect(page.locator(".bars").nth(1).locator(".name")).to_have_text(markup)
    page.keyboard.press("2")
    expect(page.locator(".row .found")).to_have_text(f"{markup} 2.5 mm")
    page.keyboard.press("4")
    expect(page.locator(".row")).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_a_long_list_pages_and_loads_only_what_it_needs(page, show, tmp_path, monkeypatch):
    monkeypatch.setattr(report_folder, "ITEMS_A_PART", 60)
    papers = [invented(f"/{n:04}.xml", f"Ward w{n}x drifted by 2.5 mm.") for n in range(900)]
    loaded = []
    page.on("request", lambda sent: "/parts/" in sent.url and loaded.append(sent.url))
    show(store_run(tmp_path, papers), "hits")
    expect(page.locator("#position")).to_have_text("1–100 of 900")
    assert len(loaded) == 2
    page.keyboard.press("]")
    expect(page.locator("#position")).to_have_text("101–200 of 900")
    expect(page.locator(".row .found").first).to_contain_text("w100x")
    page.get_by_role("searchbox").fill("w899x")
    expect(page.locator("#position")).to_have_text("1–1 of 1")
    show(tmp_path, "hits", "--match", "/089")
    expect(page.locator("#position")).to_have_text("1–10 of 10")
    assert len(list(tmp_path.glob("report/parts/*"))) == 2


def test_a_bad_or_missing_pdf_costs_only_its_crops(page, show, command, examples, tmp_path):
    pdf = examples / "articles" / "mask-setup.pdf"
    good = found_in(pdf, hits=["ranged from"])
    files = {"changed.pdf": b"%PDF-1.4", "packed.zip": dumps.zipped({"in.pdf": pdf.read_bytes()})}
    dumps.write(tmp_path, files)
    names = ["changed.pdf", "gone.pdf", "packed.zip/in.pdf"]
    papers = [replace(good, item=good.item._replace(source=f"{tmp_path}/{n}")) for n in names]
    show(store_run(tmp_path / "out", papers), "hits?copy=")
    assert command.err.count("No page crops for") == 2
    for reason in ("has changed", "has been moved"):
        expect(page.locator("#details")).to_contain_text(reason)
        page.keyboard.press("j")
    expect(page.locator(".crop img")).not_to_have_js_property("naturalWidth", 0)
    copy = page.locator("#open").get_attribute("href").removesuffix("#page=1")
    assert (tmp_path / "out" / "report" / copy).read_bytes() == pdf.read_bytes()
    assert (
        "3 hits and links have no page crop"
        in command("report", tmp_path / "out", "--max-crops", 0).err
    )


def test_decisions_that_no_longer_match_are_listed(page, show, command, tmp_path):
    store_run(tmp_path, [invented("/a.xml", "It was 2.5 mm.")])
    sheet = tmp_path / "back.csv"
    sheet.write_text(f"id,decision\n{command.rows(tmp_path)[0]['id']},accept\ns0,reject\n")
    command("import-decisions", tmp_path, sheet)
    show(store_run(tmp_path, [invented("/a.xml", "Else.")]), "unmatched")
    expect(page.locator(".row .reason")).to_contain_text(["no row has its id", "It is kept"])


def test_someone_elses_page_is_not_overwritten(command, tmp_path):
    store_run(tmp_path, [invented("/a.xml")])
    (tmp_path / "index.html").write_text("mine")
    assert "of its own" in command("report", tmp_path, "--to", tmp_path, code=2).err
    assert (tmp_path / "index.html").read_text() == "mine"
