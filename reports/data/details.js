// The pane beside a list, which shows the selected row in full, and the form for missed findings.
"use strict";

function openLink(item) {
  if (!item.href) return null;
  const href = item.href + (item.page ? `#page=${item.page}` : "");
  return el("a.button", { id: "open", href, target: "_blank", rel: "noopener" },
    item.page ? `Open page ${item.page}` : "Open the file", el("kbd", "o"));
}

function doiLink(doi) {
  const href = `https://doi.org/${doi?.split("/").map(encodeURIComponent).join("/")}`;
  return doi && el("a", { href, target: "_blank", rel: "noopener noreferrer" }, doi);
}

function additionButton(item, isLink) {
  return el("button.add", { type: "button", onclick: () => askForAddition(item, isLink) },
    isLink ? "Add a link" : "Add a missed sentence");
}

function crops(item) {
  if (item.no_crop) return el("p.reason", `No crop of the page. ${item.no_crop}`);
  return (item.crops ?? []).map((crop, index) => el("figure.crop",
    index > 0 && el("figcaption", `It goes on, on page ${crop.page}:`),
    !crop.highlighted && el("figcaption", "The exact place was not found. This is the whole page:"),
    el("a", { href: crop.file, target: "_blank", title: "Enlarge" },
      el("img", { src: crop.file, width: crop.width, height: crop.height, alt: `Page ${crop.page} as printed` }))));
}

function valuesTable(values) {
  const columns = ["value", "sd", "low", "high", "unit"].filter((name) => values.some((value) => name in value));
  return values.length > 0 && el("table.values",
    el("thead", el("tr", el("th", "as printed"), columns.map((name) => el("th", name)))),
    el("tbody", values.map((value) => el("tr",
      el("td", el("mark", value.printed)),
      columns.map((name) => el("td", String(value[name] ?? "").replace(/^-/, "−")))))));
}

function definitions(pairs) {
  return el("dl", Object.entries(pairs).map(([name, value]) => value && [el("dt", name), el("dd", value)]));
}

function noteField(item) {
  const oninput = (event) => edits.set([item], { note: event.target.value });
  return el("textarea", { id: "note", rows: 2, placeholder: "Note  ( n )", ariaLabel: "Note", value: edits.review(item).note, oninput });
}

function paperFacts(item) {
  return { Paper: item.title, DOI: doiLink(item.doi), Record: item.record_id, File: fileName(item.source) };
}

function hitDetails(hit) {
  const context = el("p.passage.excerpt",
    el("span.context", hit.before), " ", el("span.found", marked(hit.marks)), " ", el("span.context", hit.after));
  return [
    el("p.actions", openLink(hit), additionButton(hit, false)),
    warnings(hit.warnings),
    crops(hit),
    !hit.crops?.length && !hit.table && context,
    valuesTable(hit.values),
    noteField(hit),
    definitions({
      Keyword: hit.keyword, Topic: hit.topic, Score: hit.score?.toFixed(2), Section: hit.section,
      ...paperFacts(hit), Id: hit.id,
    }),
  ];
}

function linkDetails(link) {
  return [
    el("p.actions", openLink(link), additionButton(link, true)),
    crops(link),
    link.id && noteField(link),
    definitions({
      Target: link.text, "Its DOI": doiLink(link.target_doi), "Found in": link.found_in?.join(", "),
      ...paperFacts(link), Id: link.id,
    }),
  ];
}

function paperDetails(paper) {
  const original = paper.duplicate_of;
  return [
    el("p.actions", openLink(paper), additionButton(paper, false), additionButton(paper, true)),
    definitions({
      ...paperFacts(paper), Journal: paper.journal,
      "Copy of": original && viewLink("papers", { paper: original }, fileName(original)),
      Text: paper.ocr && "recognised from an image, so check every number",
      Topics: paper.topics.join(", "), Run: String(paper.run),
    }),
  ];
}

function changeDetails() {
  return [
    el("p", "These changes are kept in this browser. To make them count, press Save decisions and run:"),
    el("pre", "litsift import-decisions DIR FILE\nlitsift report DIR"),
    el("p", "They leave this list once the report shows them as imported."),
  ];
}

function unmatchedDetails() {
  return [
    el("p", "The results hold no row for these decisions: a new model or a changed file no longer gives it, or the import could not match it."),
    el("p", "To be rid of one, import it again with the decision “undecided”."),
  ];
}

function askForAddition(item, isLink) {
  const dialog = document.getElementById("addition");
  const form = dialog.querySelector("form");
  const { text, page, topic } = form.elements;
  const topics = item.topics ?? [...new Set([item.topic, ...tagCounts("hits", "topic").keys()])];
  form.reset();
  form.querySelector("h2").textContent = isLink ? "Add a comment-on link" : "Add a missed sentence";
  form.querySelector(".subject").textContent = `${item.label}  ${item.title ?? ""}`;
  form.querySelector(".prompt").textContent = isLink
    ? "The reference that it comments on, or its DOI"
    : "The sentence, or a part of it that occurs only once";
  topic.replaceChildren(...topics.map((name) => el("option", name)));
  topic.parentElement.hidden = isLink || topics.length < 2;
  page.parentElement.hidden = isLink;
  form.onsubmit = (event) => {
    if (event.submitter.value !== "add") return;
    const { source, article, label, title } = item;
    const own = isLink ? { is_link: true } : { topic: topic.value, page: page.value };
    edits.set([{ source, article, label, title, text: text.value, ...own }], { decision: "accept" });
    notify("Added to your changes. It shows among the results after the import.");
  };
  dialog.showModal();
}
