// The report's lists: loading their parts on demand, and filtering them.
"use strict";

const contents = JSON.parse(document.getElementById("contents").textContent);
const PARTS_KEPT = 12;
const loadedParts = new Map(); // name → promise of items, least recently used first
const awaitedParts = new Map(); // name → what to call with its items

/** Each part's script calls this. */
function receivePart(name, json) {
  awaitedParts.get(name)?.(JSON.parse(json));
  awaitedParts.delete(name);
}

function loadPart(name) {
  const items = loadedParts.get(name) ?? new Promise((resolve, reject) => {
    const script = document.createElement("script");
    awaitedParts.set(name, resolve);
    script.src = `parts/${name}.js?${encodeURIComponent(contents.made)}`;
    script.onload = script.onerror = () => {
      script.remove();
      reject(new Error(`parts/${name}.js is missing or damaged. Keep the report's folder whole.`));
    };
    document.head.append(script);
  });
  loadedParts.delete(name);
  loadedParts.set(name, items);
  if (loadedParts.size > PARTS_KEPT) loadedParts.delete(loadedParts.keys().next().value);
  return items;
}

/** How many items of a list have each value of a tag. */
function tagCounts(list, tag) {
  const counts = new Map();
  for (const part of contents.lists[list] ?? []) {
    for (const [name, count] of Object.entries(part.tags)) {
      if (!name.startsWith(`${tag}:`)) continue;
      const value = name.slice(tag.length + 1);
      counts.set(value, (counts.get(value) ?? 0) + count);
    }
  }
  return counts;
}

function listLength(list) {
  return contents.lists[list].reduce((sum, part) => sum + part.count, 0);
}

function fileName(source) {
  return source.startsWith(contents.root) ? source.slice(contents.root.length) : source;
}

/** Without case and accents, and so that a typed hyphen finds a minus sign. */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‐-―−]/g, "-").toLowerCase();
}

function searchedText(item) {
  item.searched ??= folded([
    item.text, item.sentence, item.label, item.title, item.doi, item.target_doi, item.record_id,
    item.id, item.journal, item.section, item.keyword, item.table?.caption, item.table?.group,
    item.reason, item.note, fileName(item.source),
  ].join("\n"));
  return item.searched;
}

/** Parts are sorted by code point, and JavaScript's `<` compares UTF-16 units instead. */
function mayHold(part, source) {
  const key = (text) => Array.from(text, (c) => c.codePointAt(0).toString(16).padStart(6)).join("");
  return key(part.first) <= key(source) && key(source) <= key(part.last);
}

/** The items of a list that pass the filters. It reads only as far as it is asked to. */
class Search {
  constructor(list, { words, tags, paper, below }) {
    this.words = (folded(words).match(/"[^"]+"|[^\s"]+/g) ?? []).map((w) => w.replaceAll('"', ""));
    this.tags = Object.entries(tags);
    this.paper = paper;
    this.below = below;
    this.found = list === "changes" ? edits.all().filter((edit) => this.passes(edit)) : [];
    this.parts = (contents.lists[list] ?? []).filter((part) => this.mayMatch(part));
    this.read = 0;
  }

  get finished() {
    return this.read === this.parts.length;
  }

  /** The number of matches, or null while that is not known. */
  get total() {
    if (this.finished) return this.found.length;
    const [only, ...others] = this.tags;
    const byTagAlone = !this.words.length && !this.paper && !this.below && !others.length;
    if (!byTagAlone || only?.[0] === "decision") return null;
    return this.parts.reduce((sum, part) => sum + (only ? part.tags[only.join(":")] : part.count), 0);
  }

  async readPart() {
    const index = this.read;
    const items = await loadPart(this.parts[index].name);
    if (index !== this.read) return; // a rival call has taken it in
    this.found.push(...items.filter((item) => this.passes(item)));
    this.read += 1;
  }

  mayMatch(part) {
    const isEdited = () => edits.sources().some((source) => mayHold(part, source));
    return (!this.paper || mayHold(part, this.paper))
      && this.tags.every(([tag, value]) => part.tags[`${tag}:${value}`] || (tag === "decision" && isEdited()));
  }

  passes(item) {
    const tagOf = (tag) => (tag === "decision" ? edits.review(item).decision : item.tags[tag]);
    return (!this.paper || item.source === this.paper)
      && (!this.below || (item.score !== null && item.score < this.below))
      && this.tags.every(([tag, value]) => tagOf(tag) === value)
      && this.words.every((word) => searchedText(item).includes(word));
  }
}
