// What the reviewer changes here. It stays in the browser until a newer report has imported it.
"use strict";

class Edits {
  constructor() {
    this.storageKey = `litsift-${contents.key}`;
    this.imported = new Set(contents.imported);
    this.byRow = new Map();
    this.isStored = true;
    this.load();
  }

  /** Also called before every change, so that two tabs do not overwrite each other's work. */
  load() {
    if (!this.isStored) return;
    try {
      const stored = JSON.parse(localStorage.getItem(this.storageKey)) ?? [];
      this.byRow = new Map(stored.filter(([, edit]) => !this.imported.has(edit.edit)));
    } catch {
      this.isStored = false;
    }
  }

  change(alter) {
    this.load();
    alter();
    try {
      localStorage.setItem(this.storageKey, JSON.stringify([...this.byRow]));
    } catch {
      this.isStored = false; // storage is off or full, so the page warns before it closes
    }
    document.dispatchEvent(new Event("edited"));
  }

  static keyOf(item) {
    return item.id ? `${item.id} ${item.topic ?? ""}` : item.edit;
  }

  all() {
    return [...this.byRow.values()];
  }

  sources() {
    return [...new Set(this.all().map((edit) => edit.source))];
  }

  get unsaved() {
    return this.all().filter((edit) => !edit.saved).length;
  }

  /** A row's decision and note: the reviewer's latest, or else the imported ones. */
  review(item) {
    const { decision, note } = this.byRow.get(Edits.keyOf(item)) ?? item;
    return { decision: decision ?? "undecided", note: note ?? "" };
  }

  set(items, review) {
    this.change(() => {
      for (const item of items) {
        const { id, source, article, topic, page, text, label, title } = item;
        const reference = item.is_link ? { reference: text } : {};
        const edit = {
          id, source, article, topic, page, text, label, title, ...reference,
          ...this.review(item), ...review,
          edit: crypto.getRandomValues(new BigUint64Array(1))[0].toString(16),
        };
        this.byRow.set(Edits.keyOf(edit), edit);
      }
    });
  }

  forget(edit) {
    this.change(() => this.byRow.delete(Edits.keyOf(edit)));
  }

  /** Download every change that is not known to be imported, and return the file's name. */
  save() {
    this.load();
    const decisions = this.all().map(({ saved, searched, label, title, ...edit }) => edit);
    const text = JSON.stringify({ ...contents.saves, decisions }, null, 1);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.download = `decisions-${new Date().toLocaleString("sv").replace(" ", "-").replaceAll(":", "")}.json`;
    link.click();
    this.change(() => this.all().forEach((edit) => { edit.saved = true; }));
    return link.download;
  }
}

const edits = new Edits();
