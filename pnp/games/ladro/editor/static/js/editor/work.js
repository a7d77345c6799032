// The house being edited: its history, the file that it came from, and the checker's last word.

/** @import { Draft } from "../drafts.js" */
/** @import { Sketch, CheckedHouse } from "../house-types.js" */
/** @import { Finding } from "../types.js" */
import { ask, isOffline, pause, reasons } from "../api.js";
import { choices } from "../choices.js";
import { draftCalled, holdDraft, keepDraft, queryOf } from "../drafts.js";
import { blankSketch } from "../sketch.js";
import { lang, say } from "../words.js";

const MOST_STEPS_BACK = 200;
const MILLISECONDS_BETWEEN_TRIES = 1000;

/** @type {(one: Sketch, other: Sketch | null) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The work at this page's address: the draft that it names, or else a fresh start. */
export async function openWork() {
  const query = new URLSearchParams(location.search);
  const named = query.get("draft");
  const id = await holdDraft(named);
  const draft = (named && draftCalled(named)) || (await freshDraft(query));
  query.set("draft", id);
  history.replaceState(null, "", `?${query}`);
  return new Work(id, draft);
}

/**
 * @param {URLSearchParams} query
 * @returns {Promise<Draft>}
 */
async function freshDraft(query) {
  const file = query.get("file");
  const isBlank = !file && !query.has("bundled") && !query.has("first");
  const { sketch, original, version } = isBlank
    ? { sketch: blankSketch(say("untitled")), original: "", version: null }
    : await ask(`houses/open?${query}&lang=${lang}`);
  return { sketch, clean: sketch, original, file, version, past: [], future: [], routes: {} };
}

/** It sends `change` when the sketch or its file changes, and `check` when the checker answers. */
export class Work extends EventTarget {
  /** @type {CheckedHouse | null} What the checker last made of the sketch. */
  house = null;
  /** @type {Finding[]} */
  findings = [];
  /** Resolves once the checker has seen the latest sketch. */
  checked = Promise.resolve();
  isChecking = false;
  /** Whether closing the tab would lose nothing. */
  isKept = true;
  /** Whether the file on disk is no longer the one that was opened. */
  isOutdated = false;
  /** @type {unknown} */
  #gesture = null;

  /**
   * @param {string} id That of its draft.
   * @param {Draft} draft
   */
  constructor(id, draft) {
    super();
    this.id = id;
    this.draft = draft;
  }

  get sketch() {
    return this.draft.sketch;
  }

  get isChanged() {
    return !isSame(this.sketch, this.draft.clean);
  }

  /** The body of a request about this house. */
  get body() {
    const { sketch, original, file, version } = this.draft;
    return { sketch, original, file, version, choices };
  }

  /**
   * @param {Sketch} sketch
   * @param {unknown} [gesture] Changes in a row with the same one are undone together.
   */
  revise(sketch, gesture = {}) {
    if (isSame(sketch, this.sketch)) {
      return;
    }
    if (gesture !== this.#gesture) {
      this.draft.past = [...this.draft.past.slice(1 - MOST_STEPS_BACK), this.sketch];
    }
    this.#gesture = gesture;
    Object.assign(this.draft, { sketch, future: [] });
    this.changed();
  }

  /** Returns a function that takes back whatever is done from now on, as if it never was. */
  checkpoint() {
    const { sketch, past, future } = this.draft;
    const before = { sketch, past: [...past], future: [...future] };
    return () => {
      Object.assign(this.draft, before);
      this.changed();
    };
  }

  undo() {
    this.#travel(this.draft.past, this.draft.future);
  }

  redo() {
    this.#travel(this.draft.future, this.draft.past);
  }

  /**
   * @param {Sketch[]} towards
   * @param {Sketch[]} behind
   */
  #travel(towards, behind) {
    const sketch = towards.pop();
    if (sketch) {
      behind.push(this.sketch);
      this.draft.sketch = sketch;
      this.#gesture = null;
      this.changed();
    }
  }

  /**
   * Note what is now on disk.
   * @param {string} file
   * @param {{ sketch: Sketch, original: string, version: string }} onDisk
   */
  filed(file, { sketch, original, version }) {
    Object.assign(this.draft, { file, clean: sketch, original, version });
    this.isOutdated = false;
    history.replaceState(null, "", `?${queryOf(this.id, this.draft)}`);
    this.changed();
  }

  changed() {
    this.#keep();
    if (!this.isChecking) {
      this.checked = this.#check();
    }
    this.dispatchEvent(new Event("change"));
  }

  #keep() {
    this.isKept = keepDraft(this.id, this.draft, this.isChanged);
  }

  /** One question at a time, so that a long drag never builds up a queue. */
  async #check() {
    while (true) {
      const { body } = this;
      this.isChecking = true;
      try {
        /** @type {CheckedHouse} */
        const house = await ask("houses/check", body);
        this.house = house;
        this.findings = house.findings;
        this.draft.routes = house.routes;
      } catch (error) {
        if (isOffline()) {
          await pause(MILLISECONDS_BETWEEN_TRIES);
          continue;
        }
        this.findings = reasons(error).length > 0 ? reasons(error) : this.findings;
      }
      this.isChecking = body.sketch !== this.sketch || body.original !== this.draft.original;
      this.dispatchEvent(new Event("check"));
      if (!this.isChecking) {
        this.#keep();
        return;
      }
    }
  }
}
