// The page where a PDF or pictures are dropped in, put right, and printed.

/** @import { Flags, Grid, View } from "./types.js" */
/** @import { Named } from "./upload.js" */
/** @import { Pdf } from "../types.js" */
import { ask, Newest, reasons } from "../api.js";
import { choices, showChoices } from "../choices.js";
import { byId, download, find, html, refill } from "../dom.js";
import { showFindings, whyRefused } from "../findings.js";
import { announce, setTitle, showShell } from "../shell.js";
import { lang, say, someOf } from "../words.js";
import { Cards } from "./cards.js";
import { showFields } from "./fields.js";
import { Overlay } from "./overlay.js";
import { onFiles, send, sorted } from "./upload.js";

/** @type {View} */
const NOTHING = { components: [], pdf: null, notes: [], findings: [] };

const [sending, looking, making] = [new Newest(), new Newest(), new Newest()];
const cards = new Cards(showChanges);
const overlay = new Overlay(regrid, (id) => cards.toggle(id));

let key = "";
let view = NOTHING;
let pageNumber = 0;
/** @type {Flags} */
let flags = {};
/** @type {string[]} */
let unsent = [];

/** @param {Named[]} files */
async function take(files) {
  const { title, wanted, others } = sorted(files);
  if (wanted.length === 0) {
    announce(say("drop-nothing"));
    return;
  }
  const status = byId("sending");
  const signal = sending.start();
  showWork(false);
  const name = title || say("drop-cards");
  const progress = (/** @type {number} */ share) => {
    status.textContent = say("drop-sending", { n: Math.round(share * 100) });
  };
  try {
    key = await send(name, wanted, progress, signal);
  } catch (error) {
    status.textContent = whyRefused(error);
    return;
  }
  [view, pageNumber, flags, unsent] = [NOTHING, 0, {}, others];
  status.textContent = "";
  byId("title").textContent = find("folder-name", HTMLInputElement).value = name;
  cards.forget();
  show();
  showWork(true);
  await look();
}

/** @param {boolean} isShown */
function showWork(isShown) {
  byId("work").hidden = !isShown;
  byId("welcome").hidden = isShown;
}

/** @param {Flags} change */
function tell(change) {
  flags = { ...flags, ...change };
  look();
}

/**
 * From now on the grid is the reader's. The pages and the backs stay as they were found.
 * @param {Partial<Grid>} change
 */
function regrid(change) {
  const { pdf } = view;
  if (!pdf) {
    return;
  }
  const { counts, origin, size, gutter } = pdf.grid;
  const grid = Object.assign(pdf.grid, change);
  if (change.counts && !change.size) {
    // More columns or rows share the same block.
    const shared = (/** @type {0 | 1} */ n) =>
      Number((((size[n] + gutter[n]) * counts[n]) / grid.counts[n] - gutter[n]).toFixed(2));
    Object.assign(grid, { origin, size: [shared(0), shared(1)] });
  }
  const used = pdf.pages.flatMap((page, index) => (page.cards.length > 0 ? index + 1 : []));
  tell({
    pages: flags.pages ?? (flags.grid ? null : ranges(used) || null),
    backs: flags.backs ?? pdf.backs,
    grid: grid.counts.join("x"),
    size: grid.size.join("x"),
    origin: grid.origin.join("x"),
    gutter: grid.gutter.join("x"),
  });
}

/** @param {number[]} numbers As `2-7,9`. */
function ranges(numbers) {
  const starts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const ends = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  return starts.map((start, n) => (start === ends[n] ? start : `${start}-${ends[n]}`)).join(",");
}

async function look() {
  const signal = looking.start();
  byId("work").ariaBusy = "true";
  showFindings([], { isChecking: true });
  showChanges();
  try {
    view = await ask(`drops/${key}/look`, { flags, lang }, signal);
  } catch (error) {
    if (signal.aborted) {
      return;
    }
    view = { ...NOTHING, pdf: view.pdf, findings: reasons(error) };
  }
  pageNumber ||= view.pdf?.shown ?? 0;
  byId("work").ariaBusy = "false";
  show();
}

function show() {
  const asked = JSON.stringify({ flags, lang });
  cards.show(view.components, (component, id, side) => {
    return `/api/drops/${key}/${side}.jpg?${new URLSearchParams({ asked, component, id })}`;
  });
  const left = unsent.length > 0 && say("drop-unsent", { names: someOf(unsent) });
  const notes = [...view.notes.map((note) => note[lang]), ...(left ? [left] : [])];
  refill(byId("notes"), ...notes.map((note) => html("li", {}, note)));
  showFindings(view.findings);
  showFields(view, flags, tell, regrid);
  byId("accept").hidden = !view.pdf || view.components.length > 0 || Boolean(flags.grid);
  byId("reset").hidden = Object.values(flags).every((value) => value === null);
  showChanges();
}

/** Files that were made before a change are no longer offered. */
function showChanges() {
  making.start();
  refill(byId("made"));
  byId("make").ariaBusy = "false";
  for (const id of ["make", "keep"]) {
    find(id, HTMLButtonElement).disabled = byId("work").ariaBusy === "true" || cards.total === 0;
  }
  showPage();
}

function showPage() {
  const { pdf } = view;
  const page = pdf?.pages[pageNumber - 1];
  byId("sheet").hidden = !page;
  if (!(pdf && page)) {
    return;
  }
  const hasOnlyBacks = page.cards.length > 0 && page.cards.every(({ id }) => id === null);
  const grid = hasOnlyBacks ? null : pdf.grid;
  overlay.show(page, `/api/drops/${key}/pages/${pageNumber}.jpg`, grid, (id) =>
    cards.isLeftOut(id),
  );
  byId("page-number").textContent = say("drop-page", { n: pageNumber, total: pdf.pages.length });
}

/** @param {number} by */
function turnPage(by) {
  const count = view.pdf?.pages.length ?? 1;
  pageNumber = ((pageNumber - 1 + by + count) % count) + 1;
  showPage();
}

async function make() {
  const signal = making.start();
  byId("make").ariaBusy = "true";
  try {
    const asked = { flags, lang, edits: cards.edits, choices };
    const made = await ask(`drops/${key}/build`, asked, signal);
    /** @type {Pdf[]} */
    const files = made.files;
    const lines = files.map(({ name, url, note }) =>
      html("li", {}, html("a", { href: url, download: name }, name), note?.[lang]),
    );
    refill(byId("made"), ...lines, made.printer && html("li", {}, made.printer[lang]));
    showFindings([...view.findings, ...made.findings]);
    for (const { url, name } of files.slice(0, 1)) {
      download(url, name);
    }
  } catch (error) {
    if (signal.aborted) {
      return;
    }
    showFindings(reasons(error));
    announce(say("mend-first"));
  }
  byId("make").ariaBusy = "false";
}

/** @param {Event} event */
async function save(event) {
  event.preventDefault();
  const name = find("folder-name", HTMLInputElement).value;
  try {
    const { folder } = await ask(`drops/${key}/save`, { flags, lang, edits: cards.edits, name });
    saving.close();
    announce(say("drop-saved", { folder }));
  } catch (error) {
    byId("save-trouble").textContent = whyRefused(error) || say("offline");
  }
}

/** @type {(id: string, act: () => void) => void} */
const onClick = (id, act) => byId(id).addEventListener("click", act);
const saving = find("saving", HTMLDialogElement);

showShell("drop");
setTitle(say("drop"));
showChoices(byId("choices"), { languages: [], hasBacks: true }, showChanges);
onClick("again", () => showWork(false));
onClick("before", () => turnPage(-1));
onClick("after", () => turnPage(1));
onClick("accept", () => regrid({}));
onClick("reset", () => {
  flags = {};
  look();
});
onClick("make", make);
onClick("keep", () => {
  refill(byId("save-trouble"));
  saving.showModal();
});
onClick("save-cancel", () => saving.close());
byId("save-form").addEventListener("submit", save);
onFiles(take);
