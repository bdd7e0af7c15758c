// Views, filters, paging and keys. The address's fragment holds the view and its filters.
"use strict";

const PAGE_SIZE = 100;
const PARTS_ALWAYS_READ = 10; // a list this short is searched to its end, for an exact count
const TYPING_PAUSE_MS = 150;
const NOTICE_MS = 12000;

const FILTERS = {
  decision: { any: "Any decision", fixed: { undecided: "Undecided", accept: "Accepted", reject: "Rejected" } },
  kind: { any: "Any place", names: { abstract: "Abstract", body: "Body", caption: "Caption", table: "Table" } },
  origin: { any: "Own or cited", names: { own: "Own", cited: "Cited" } },
  topic: { any: "Any topic" },
  warned: { any: "Warning or not", names: { yes: "With a warning", no: "Without a warning" } },
  below: { any: "Any score", fixed: { 0.6: "Score below 0.6", 0.75: "Score below 0.75", 0.9: "Score below 0.9" } },
  confidence: { any: "Any confidence", names: { check: "To check", sure: "Sure", none: "No target named" } },
  outcome: { any: "Any outcome", names: contents.outcomes },
  verdict: { any: "Any decision", names: { accept: "Accepted", reject: "Rejected", note: "Only a note" } },
  copy: { any: "With duplicates", names: { no: "Without duplicates", yes: "Only duplicates" } },
};

const VIEWS = {
  hits: { filters: ["decision", "kind", "origin", "topic", "warned", "below", "copy"], render: renderHits, details: hitDetails },
  links: { filters: ["decision", "confidence", "copy"], render: (links) => byPaper(links, (own) => own.map(linkRow)), details: linkDetails },
  papers: { filters: ["outcome", "warned"], render: (papers) => el("section.paper", papers.map(paperRow)), details: paperDetails },
  unmatched: { filters: ["verdict"], render: (items) => el("section.paper", items.map(unmatchedRow)), details: unmatchedDetails },
  changes: { filters: [], render: (all) => byPaper(all, (own) => own.map(changeRow)), details: changeDetails },
};

const byId = (id) => document.getElementById(id);
const desk = { view: null, search: null, page: 0, rows: [], selected: null };

function address() {
  const [view, query] = location.hash.slice(1).split("?");
  return { view: Object.hasOwn(VIEWS, view) ? view : "overview", query: new URLSearchParams(query) };
}

/** A duplicate's findings are hidden until asked for, unless it is the paper being looked at. */
function chosen(query, filter) {
  return query.get(filter) ?? (filter === "copy" && !query.has("paper") ? "no" : "");
}

function setFilter(filter, value) {
  const { view, query } = address();
  if (value || filter === "copy") query.set(filter, value);
  else query.delete(filter);
  location.replace(`#${view}?${query}`);
}

function filterMenu(view, query, filter) {
  const { any, fixed, names } = FILTERS[filter];
  const present = [...tagCounts(view, filter).keys()].map((value) => [value, names?.[value] ?? value]);
  const options = fixed ? Object.entries(fixed) : present;
  if (options.length < 2 && !query.get(filter)) return null;
  const value = chosen(query, filter);
  if (value && !options.some(([own]) => own === value)) options.push([value, names?.[value] ?? value]);
  const menu = el("select", { name: filter, ariaLabel: any, onchange: () => setFilter(filter, menu.value) },
    [["", any], ...options].map(([own, name]) => el("option", { value: own, selected: own === value }, name)));
  menu.classList.toggle("active", Boolean(value));
  return menu;
}

function showToolbar(view, query) {
  const focused = document.activeElement.name;
  const paper = query.get("paper");
  if (document.activeElement !== byId("search")) byId("search").value = query.get("q") ?? "";
  byId("filters").replaceChildren(...[
    paper && el("button.active", { type: "button", title: "Show all papers", onclick: () => setFilter("paper", "") }, `${fileName(paper)}  ✕`),
    ...VIEWS[view].filters.map((filter) => filterMenu(view, query, filter)),
  ].filter(Boolean));
  [...byId("filters").children].find((menu) => focused && menu.name === focused)?.focus();
}

function showHeader() {
  const originals = (list) => tagCounts(list, "copy").get("no") ?? 0;
  const counts = {
    hits: originals("hits"), links: originals("links"), papers: listLength("papers"),
    unmatched: listLength("unmatched"), changes: edits.all().length,
  };
  const { view } = address();
  for (const tab of document.querySelectorAll("nav a")) {
    const name = tab.hash.slice(1);
    tab.ariaCurrent = name === view ? "page" : null;
    tab.hidden = ["unmatched", "changes"].includes(name) && !counts[name] && name !== view;
    if (name in counts) tab.lastElementChild.textContent = counts[name].toLocaleString("en");
  }
  byId("save").textContent = edits.unsaved ? `Save decisions (${edits.unsaved})` : "Save decisions";
  byId("save").classList.toggle("primary", edits.unsaved > 0);
  byId("save").disabled = !counts.changes;
}

function showView() {
  const { view, query } = address();
  showHeader();
  byId("overview").hidden = view !== "overview";
  byId("desk").hidden = view === "overview";
  Object.assign(desk, { view, search: null, rows: [], selected: null });
  if (view === "overview") return;
  showToolbar(view, query);
  const filters = VIEWS[view].filters.map((filter) => [filter, chosen(query, filter)]);
  const { below, ...tags } = Object.fromEntries(filters.filter(([, value]) => value));
  desk.search = new Search(view, { words: query.get("q") ?? "", tags, paper: query.get("paper"), below: Number(below) });
  showPage(0);
}

async function showPage(page, selectLast = false) {
  const search = desk.search;
  const end = (page + 1) * PAGE_SIZE;
  const isWanted = () => desk.search === search && desk.page === page;
  Object.assign(desk, { page, rows: [], selected: null }); // keys must not reach the page before
  byId("list").ariaBusy = "true";
  let shown = null;
  try {
    while (!search.finished && (search.found.length <= end || search.parts.length <= PARTS_ALWAYS_READ)) {
      await search.readPart();
      if (!isWanted()) return;
      byId("position").textContent = `Searching… ${Math.floor((100 * search.read) / search.parts.length)}%`;
      // A long search shows what it has so far.
      const count = Math.min(search.found.length, end);
      if (search.parts.length > PARTS_ALWAYS_READ && count !== shown) showRows(search.found.slice(end - PAGE_SIZE, end), shown !== null);
      if (search.parts.length > PARTS_ALWAYS_READ) shown = count;
    }
  } catch (error) {
    showRows([], false);
    byId("list").replaceChildren(el("p.warning", error.message));
    return;
  }
  const items = search.found.slice(end - PAGE_SIZE, end);
  if (shown === null) showRows(items, false);
  if (selectLast) select(desk.rows.at(-1));
  if (!items.length) byId("list").replaceChildren(el("p.empty", "Nothing here matches."));
  showPosition(end - PAGE_SIZE, items.length);
  byId("list").ariaBusy = "false";
}

function showRows(items, keepPlace) {
  const list = byId("list");
  const place = keepPlace ? Math.max(desk.rows.indexOf(desk.selected), 0) : 0;
  list.replaceChildren(...(items.length ? [VIEWS[desk.view].render(items)].flat() : []));
  desk.rows = [...list.querySelectorAll(".row")];
  if (!keepPlace) list.scrollTop = 0;
  select(desk.rows[place]);
}

function showPosition(start, count) {
  const { total, found } = desk.search;
  const [first, last, all] = [start + 1, start + count, total ?? found.length].map((n) => n.toLocaleString("en"));
  byId("position").textContent = count ? `${first}–${last} of ${total === null ? "at least " : ""}${all}` : "0 of 0";
  byId("previous").disabled = start === 0;
  byId("next").disabled = found.length <= start + PAGE_SIZE;
}

function select(element) {
  desk.selected?.removeAttribute("aria-current");
  desk.selected = element;
  const details = element ? VIEWS[desk.view].details(shownItems.get(element)) : [];
  byId("details").replaceChildren(el("div", details));
  byId("details").scrollTop = 0;
  element?.setAttribute("aria-current", "true");
  element?.scrollIntoView({ block: "nearest" });
}

function turnPage(step, selectLast = false) {
  const isSearching = byId("list").ariaBusy === "true";
  if (desk.search && !isSearching && !byId(step > 0 ? "next" : "previous").disabled) showPage(desk.page + step, selectLast);
}

function move(step) {
  const element = desk.rows[desk.rows.indexOf(desk.selected) + step];
  if (element) select(element);
  else turnPage(step, step < 0);
}

function decide(decision, thenMove = false) {
  if (!desk.selected?.querySelector("[data-verdict]")) return;
  edits.set([shownItems.get(desk.selected)], { decision });
  if (thenMove) move(1);
}

/** Pressed again, it takes the decision back. */
function decideTable(table, verdict) {
  if (!table) return;
  const rows = [...table.querySelectorAll(".row")];
  const isRepeat = rows.every((element) => element.dataset.decision === verdict);
  edits.set(rows.map((element) => shownItems.get(element)), { decision: isRepeat ? "undecided" : verdict });
}

let noticeTimer;
function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => { byId("notice").hidden = true; }, NOTICE_MS);
}

function save() {
  if (!edits.all().length) return;
  notify(`Saved among your downloads. Now run: litsift import-decisions DIR ${edits.save()}`);
  if (desk.view === "changes") showView();
}

const KEYS = {
  j: () => move(1),
  k: () => move(-1),
  ArrowDown: () => move(1),
  ArrowUp: () => move(-1),
  a: () => decide("accept", true),
  r: () => decide("reject", true),
  A: () => decideTable(desk.selected?.closest(".table"), "accept"),
  R: () => decideTable(desk.selected?.closest(".table"), "reject"),
  u: () => decide("undecided"),
  n: () => byId("note")?.focus(),
  o: () => byId("open")?.click(),
  m: () => byId("details").querySelector(".add")?.click(),
  "/": () => byId("search").focus(),
  "[": () => turnPage(-1),
  "]": () => turnPage(1),
};

function onKey(event) {
  const isAltGraph = event.ctrlKey && event.altKey; // how many keyboards type brackets
  if (((event.ctrlKey || event.metaKey || event.altKey) && !isAltGraph) || document.querySelector("dialog[open]")) return;
  const field = event.target;
  if (field.matches("input, textarea") || (field.matches("select") && event.key.length > 1)) {
    if (event.key !== "Escape" && !(event.key === "Enter" && field.matches("input"))) return;
    event.preventDefault();
    byId("list").focus();
    return;
  }
  // Caps Lock must not turn a decision on a row into one on its table.
  const key = event.key.length === 1 && !event.shiftKey ? event.key.toLowerCase() : event.key;
  const tab = /^[1-9]$/.test(event.key) && document.querySelectorAll("nav a:not([hidden])")[event.key - 1];
  const anywhere = { s: save, "?": () => byId("keys").showModal() };
  const action = tab ? () => tab.click() : anywhere[key] ?? (desk.search && KEYS[key]);
  if (!action) return;
  event.preventDefault();
  action();
}

function onListClick(event) {
  const element = event.target.closest(".row");
  const verdict = event.target.dataset.verdict;
  if (verdict && !element) decideTable(event.target.closest(".table"), verdict);
  if (!element?.isConnected) return;
  if (element !== desk.selected) select(element);
  if (verdict) decide(element.dataset.decision === verdict ? "undecided" : verdict);
}

function onEdited() {
  showHeader();
  desk.rows.forEach(showReview);
}

let typingTimer;
byId("search").addEventListener("input", (event) => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => setFilter("q", event.target.value), TYPING_PAUSE_MS);
});
byId("list").addEventListener("click", onListClick);
byId("previous").addEventListener("click", () => turnPage(-1));
byId("next").addEventListener("click", () => turnPage(1));
byId("save").addEventListener("click", save);
byId("show-keys").addEventListener("click", () => byId("keys").showModal());
document.addEventListener("keydown", onKey);
document.addEventListener("edited", onEdited);
addEventListener("storage", () => {
  edits.load();
  onEdited();
});
addEventListener("beforeunload", (event) => {
  if (edits.unsaved && !edits.isStored) event.preventDefault();
});
addEventListener("hashchange", showView);
showView();
