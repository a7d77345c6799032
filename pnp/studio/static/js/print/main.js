// The print page: it shows a game, and follows every save in the game's folder.

/** @import { Finding, Game, Part } from "../types.js" */
/** @import { Source } from "./gallery.js" */
import { Newest, pause, reasons } from "../api.js";
import { choices } from "../choices.js";
import { byId, choice, find, html, refill } from "../dom.js";
import { describe, whyRefused } from "../findings.js";
import { announce, showShell } from "../shell.js";
import { lang, say } from "../words.js";
import { askGame, gameName, isBorrowed, show, shown } from "./address.js";
import { arranging, showArranging } from "./arranging.js";
import { Book } from "./book.js";
import { Downloads } from "./downloads.js";
import { Finder } from "./finder.js";
import { Gallery } from "./gallery.js";
import { keepingInView } from "./in_view.js";
import { isAbout, Pieces } from "./pieces.js";
import { Report } from "./report.js";
import { Selection } from "./selection.js";
import { showSettings } from "./settings.js";
import { Sheets } from "./sheets.js";
import { Charts } from "./stats.js";

const MILLISECONDS_BETWEEN_LOOKS = 120;

/** @type {Record<string, (signal: AbortSignal) => Promise<void>>} */
const VIEWS = { pieces: drawPieces, sheets: drawSheets, rulebook: drawBook, stats: drawStats };

const mat = byId("mat");
const guides = find("guides", HTMLInputElement);
const gallery = new Gallery(mat);
const pieces = new Pieces(() => gallery.fill());
const sheets = new Sheets(gallery, picturesFrom("/pages"), drawAfresh);
const book = new Book();
const charts = new Charts(draw);
const report = new Report(wayTo);
const selection = new Selection(rechosen);
const finder = new Finder(pieces, book, selection);
const downloads = new Downloads(asked, (findings) => report.undrawn(findings));
const [drawing, checking] = [new Newest(), new Newest()];

/** @type {Game | null} */
let game = null;
/** @type {Part[]} */
let parts = [];

/** The choices as the server takes them. */
function asked() {
  return { ...choices, ...arranging(), only: selection.only };
}

/** What is on screen comes first, and the full check runs behind it. */
async function follow() {
  const signal = checking.start();
  downloads.withdraw();
  try {
    const read = await askGame("", undefined, signal);
    game = read.game;
    report.read(read.findings, game !== null);
    showSettings(game, read.sheets, { redraw: rechosen, reread: follow });
    await readParts(signal);
    downloads.renew();
    await draw();
    report.checked((await askGame("/check", {}, signal)).findings);
  } catch (error) {
    const findings = reasons(error);
    if (!signal.aborted) {
      downloads.callOff();
    }
    if (findings.length > 0 && !leaveWhatIsGone(findings)) {
      report.checked(findings);
    }
  }
}

/**
 * If they can't be told, those that were there stay on offer, and the check says why.
 * @param {AbortSignal} signal
 */
async function readParts(signal) {
  const read = await askGame("/parts", undefined, signal).catch((error) => {
    if (reasons(error).length === 0) {
      throw error;
    }
  });
  if (read) {
    const rulebook = { name: "rulebook", title: { [lang]: say("rulebook") } };
    parts = [...read.parts, ...(read.hasRulebook ? [rulebook] : [])];
  }
  selection.offer(game?.components ?? [], parts, Boolean(read));
}

/**
 * Returns whether the variant or the sheet that was shown is gone, and the page has moved on.
 * @param {Finding[]} findings
 */
function leaveWhatIsGone([first]) {
  const key = first?.code === "unknown-variant" ? "variant" : "sheet";
  const isGone =
    shown(key) !== "" && ["unknown-variant", "unknown-value"].includes(first?.code ?? "");
  if (isGone) {
    announce(say("no-longer-there", { name: shown(key) }));
    show(key, "");
    follow();
  }
  return isGone;
}

function rechosen() {
  downloads.renew();
  draw();
}

async function draw() {
  const signal = drawing.start();
  report.redrawn();
  mat.ariaBusy = "true";
  try {
    if (game) {
      await VIEWS[document.body.dataset.view ?? ""]?.(signal);
    } else {
      refill(mat, html("p", { class: "notice" }, say("unreadable")));
    }
  } catch (error) {
    const [first] = reasons(error);
    if (first?.code !== "nothing-to-print") {
      report.undrawn(reasons(error));
    }
    if (first && (first.code === "nothing-to-print" || !mat.firstChild)) {
      refill(mat, html("div", { class: "notice" }, ...describe(first, false).slice(1)));
    }
  }
  if (!signal.aborted) {
    mat.ariaBusy = "false";
  }
}

/**
 * @param {string} route
 * @returns {Source}
 */
function picturesFrom(route) {
  return async (addresses) => {
    try {
      const body = { choices: asked(), addresses, bleed: guides.checked };
      const answer = await askGame(route, body, drawing.signal);
      report.undrawn(answer.findings);
      return answer.pictures;
    } catch (error) {
      report.undrawn(reasons(error));
      return {};
    }
  };
}

/** @param {HTMLElement[]} elements Those that are there already keep their state. */
function lay(...elements) {
  if (
    elements.length !== mat.children.length ||
    elements.some((one, n) => one !== mat.children[n])
  ) {
    refill(mat, ...elements);
  }
}

async function drawPieces() {
  lay(...pieces.trays(game?.components ?? []));
  pieces.showChosen(selection.only.length > 0 ? selection.chosen : null);
  finder.search();
  await gallery.show(picturesFrom("/faces"));
}

/** @param {AbortSignal} signal */
async function drawSheets(signal) {
  const { chosen } = selection;
  const others = parts.filter(({ name }) => chosen.has(name));
  sheets.offer(others, others.length < chosen.size || others.length === 0);
  await sheets.draw(asked(), signal);
}

/** @param {AbortSignal} signal */
async function drawBook(signal) {
  const { url } = await askGame("/book", { choices }, signal);
  lay(book.element);
  await book.open(url);
  finder.search();
}

/**
 * A question that has no answer is no fault of the game's, so it is told beside its fields.
 * @param {AbortSignal} signal
 */
async function drawStats(signal) {
  lay(charts.element);
  try {
    charts.show((await askGame("/stats", { choices, ...charts.question }, signal)).stats, "");
  } catch (error) {
    if (reasons(error).length > 0) {
      charts.show([], whyRefused(error));
    }
  }
}

function drawAfresh() {
  refill(mat);
  draw();
}

/** @param {string} view */
function showView(view) {
  document.body.dataset.view = view;
  finder.clear();
  refill(byId("views"), choice(say("view"), Object.keys(VIEWS), say, view, chooseView));
}

/** @param {string} view */
function chooseView(view) {
  show("view", view);
  showView(view);
  drawAfresh();
}

/** @param {Finding} finding */
function wayTo(finding) {
  const hasPiece = (game?.components ?? []).some(({ id, pieces: all }) =>
    all.some((piece) => isAbout(finding, `${id}/${piece.id}`, piece)),
  );
  const visit = () => {
    chooseView("pieces");
    pieces.visit(finding);
  };
  return hasPiece && visit;
}

async function watch() {
  let seen = "";
  for (;;) {
    const { stamp = "" } = await askGame("/stamp").catch(() => ({}));
    if (stamp && stamp !== seen) {
      follow();
    }
    seen = stamp;
    await pause(stamp ? MILLISECONDS_BETWEEN_LOOKS : 1000);
  }
}

showShell(`/${gameName}`);
const copying = html("code", {}, `pnp new my-game --from ${gameName}`);
refill(byId("aside"), ...(isBorrowed ? [say("borrowed"), copying] : [say("watching")]));
showArranging(rechosen);
showView(Object.hasOwn(VIEWS, shown("view")) ? shown("view") : "pieces");
guides.addEventListener("change", () => {
  keepingInView(mat, () => mat.classList.toggle("with-guides", guides.checked));
  draw();
});
byId("turn").addEventListener("change", () =>
  pieces.turnAll(find("turn", HTMLInputElement).checked),
);
byId("zoom").addEventListener("input", () =>
  keepingInView(mat, () => mat.style.setProperty("--zoom", find("zoom", HTMLInputElement).value)),
);
watch();
