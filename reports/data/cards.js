// The rows of each list. Text from articles only ever enters the page as text nodes.
"use strict";

/** `el("p.note", {title}, ...children)`; children that are false, null or "" are left out. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const shownItems = new WeakMap(); // a row's element → its item

function row(selector, item, ...children) {
  const element = el(`${selector}.row`, ...children);
  shownItems.set(element, item);
  showReview(element);
  return element;
}

function showReview(element) {
  const { decision, note } = edits.review(shownItems.get(element));
  element.dataset.decision = decision;
  for (const button of element.querySelectorAll("[data-verdict]")) {
    button.setAttribute("aria-pressed", button.dataset.verdict === decision);
  }
  for (const place of element.querySelectorAll(".note")) place.textContent = note;
}

function verdictButtons(scope = "") {
  return el("span.verdicts", [["accept", "✓", "Accept"], ["reject", "✕", "Reject"]].map(([verdict, sign, name]) => {
    const key = scope ? `Shift+${name[0]}` : verdict[0];
    const button = el("button", { type: "button", title: `${name}${scope} (${key})`, ariaLabel: name + scope }, sign);
    button.dataset.verdict = verdict;
    return button;
  }));
}

function marked(pieces) {
  return pieces.map((piece, index) => (index % 2 ? el("mark", piece) : piece));
}

function viewLink(view, filters, ...children) {
  return el("a", { href: `#${view}?${new URLSearchParams(filters)}` }, ...children);
}

function warnings(texts) {
  return texts.map((text) => el("p.warning", text));
}

function facts(...children) {
  return el("p.facts", children.filter(Boolean).map((child) => (child instanceof Node ? child : el("span", child))));
}

function scoreText(item) {
  return item.score === null ? "from a reviewer" : `score ${item.score.toFixed(2)}`;
}

function citedBadge(hit) {
  return hit.tags.origin === "cited" && el("span.badge.tone-check", { title: "These numbers seem to come from another study" }, "cited");
}

function topicName(hit) {
  return tagCounts("hits", "topic").size > 1 && hit.topic;
}

/** Neighbours for which `keyOf` gives the same, in arrays. */
function runs(items, keyOf) {
  const groups = [];
  for (const item of items) {
    if (groups.length && keyOf(groups.at(-1)[0]) === keyOf(item)) groups.at(-1).push(item);
    else groups.push([item]);
  }
  return groups;
}

function byPaper(items, renderRows) {
  return runs(items, (item) => `${item.source} ${item.article}`).map((own) => el("section.paper",
    el("h2",
      el("strong", own[0].label),
      own[0].duplicate_of && el("span.badge.tone-duplicate", "duplicate"),
      el("span.title", { title: own[0].title ?? "" }, own[0].title),
      viewLink("papers", { paper: own[0].source }, own[0].source.split("/").at(-1))),
    warnings(own[0].paper_warnings ?? []),
    renderRows(own)));
}

function clipped(text, end) {
  const most = 110;
  if (!text || text.length <= most) return text;
  return end === "start" ? text.slice(-most).replace(/^\S*/, "…") : text.slice(0, most).replace(/\S*$/, "…");
}

function sentenceRow(hit) {
  return row("article", hit,
    el("div",
      el("p.passage",
        el("span.context", clipped(hit.before, "start")), " ",
        el("span.found", marked(hit.marks)), " ",
        el("span.context", clipped(hit.after, "end"))),
      facts(citedBadge(hit), hit.page && `p. ${hit.page}`, hit.tags.kind === "body" ? hit.section : hit.tags.kind,
        scoreText(hit), topicName(hit)),
      warnings(hit.warnings),
      el("p.note")),
    verdictButtons());
}

function tableRows(hits) {
  const { caption, headers, footnote } = hits[0].table;
  const width = Math.max(headers.length, ...hits.map((hit) => hit.table.cells.length));
  const columns = Array.from({ length: width }, (_, index) => index);
  const body = runs(hits, (hit) => hit.table.group).map((group) => [
    group[0].table.group && el("tr.group", el("th", { colSpan: width + 1 }, group[0].table.group)),
    group.map((hit) => row("tr", hit,
      columns.map((index) => el("td", marked(hit.table.cells[index] ?? []))),
      el("td.review", citedBadge(hit),
        hit.warnings.length > 0 && el("span.badge.tone-check", { title: hit.warnings.join("\n") }, "warning"),
        el("span.note"), verdictButtons()))),
  ]);
  return el("figure.table",
    el("figcaption", el("span", caption || "Table"),
      hits.length > 1 && el("span.all", `all ${hits.length}`, verdictButtons(" the rows shown"))),
    el("div.scroller", el("table",
      headers.some(Boolean) && el("thead", el("tr", columns.map((index) => el("th", headers[index])), el("td.review"))),
      el("tbody", body))),
    footnote && el("p.footnote", footnote),
    facts(hits[0].page && `p. ${hits[0].page}`, "only the rows that are hits", topicName(hits[0])));
}

function renderHits(hits) {
  const tableOf = (hit) => hit.table && JSON.stringify([hit.table.number, hit.table.headers, hit.topic]);
  return byPaper(hits, (own) => runs(own, tableOf).map((run) => (run[0].table ? tableRows(run) : run.map(sentenceRow))));
}

function linkRow(link) {
  if (!link.id) {
    return row("article", link, el("p.empty", `This seems to be a ${link.genre}, but its target could not be named.`));
  }
  const confidence = link.tags.confidence;
  return row("article", link,
    el("div",
      el("p.passage", el("span.context", link.genre === "reply" ? "Replies to " : "Comments on "), el("span.found", link.text)),
      link.sentence && el("blockquote", link.sentence),
      facts(el(`span.badge.tone-${confidence}`, confidence), link.page && `p. ${link.page}`, scoreText(link)),
      el("p.reason", link.reasons.join(" ")),
      warnings(link.disagreement ? ["The publisher's link and the text name different articles."] : []),
      el("p.note")),
    verdictButtons());
}

function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function paperRow(paper) {
  const outcome = paper.tags.outcome;
  return row("article", paper,
    el("div",
      el("p", el("strong", paper.label), paper.title && ` · ${paper.title}`),
      facts(el(`span.badge.tone-${outcome}`, contents.outcomes[outcome] ?? outcome),
        paper.hits > 0 && viewLink("hits", { paper: paper.source }, plural(paper.hits, "hit")),
        paper.links > 0 && viewLink("links", { paper: paper.source }, plural(paper.links, "link")),
        fileName(paper.source),
        paper.duplicate_of && `a copy of ${fileName(paper.duplicate_of)}`),
      paper.reason && el("p.reason", paper.reason),
      warnings(paper.warnings)));
}

function verdictBadge(verdict) {
  return el(`span.badge.tone-${verdict}`, verdict);
}

function unmatchedRow(item) {
  return row("article", item,
    el("div",
      el("p.passage", item.text),
      facts(verdictBadge(item.tags.verdict), fileName(item.source), item.place),
      el("p.reason", item.reason),
      el("p.note")));
}

function changeRow(edit) {
  const undo = () => {
    edits.forget(edit);
    showView();
  };
  return row("article", edit,
    el("div",
      el("p.passage", edit.text),
      facts(verdictBadge(edit.id ? edit.decision : "added"), edit.saved ? "saved, and waiting to be imported" : "not saved yet"),
      el("p.note")),
    el("button", { type: "button", onclick: undo }, "Undo"));
}
