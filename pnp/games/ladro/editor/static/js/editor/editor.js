// The editor's parts, wired together.

/** @import { Work } from "./work.js" */
import { showChoices } from "../choices.js";
import { byId, choice, refill } from "../dom.js";
import { errorsIn, showFindings } from "../findings.js";
import { announce, setTitle } from "../shell.js";
import { lang, say, sayFor, worded } from "../words.js";
import { downloadPdf, drawBoard } from "./board.js";
import { Canvas } from "./canvas.js";
import { showCautions } from "./cautions.js";
import { HouseGenerator } from "./generator.js";
import { offerMends } from "./mends.js";
import { showNaming } from "./names.js";
import { asTool, Palette } from "./palette.js";
import { PatrolList } from "./patrols.js";
import { Pen } from "./pen.js";
import { PlaytestView } from "./playtest.js";
import { catchUp, save, saveAs } from "./saving.js";
import { SensesOverlay } from "./senses.js";
import { showSize } from "./size.js";

const VIEWS = ["draw", "board", "playtest", "yaml"];

export class Editor {
  #view = "draw";
  #isSaving = false;

  /** @param {Work} work */
  constructor(work) {
    this.work = work;
    this.canvas = new Canvas();
    this.palette = new Palette(work, () => this.#showPatrols());
    this.patrols = new PatrolList(work, this.palette);
    const senses = new SensesOverlay(work, this.canvas);
    this.pen = new Pen(work, this.palette, this.canvas, (cell) => senses.hover(cell));
    this.results = new PlaytestView(work, () => this.#playtest());
    this.generator = new HouseGenerator(work, this.canvas);
  }

  begin() {
    const { work } = this;
    const clicks = {
      undo: () => work.undo(),
      redo: () => work.redo(),
      save: () => this.#save(save),
      "save-as": () => this.#save(saveAs),
      playtest: () => this.#playtest(),
      pdf: () => this.#ifSound(() => downloadPdf(work)),
    };
    for (const [id, click] of Object.entries(clicks)) {
      byId(id).addEventListener("click", () => byId(id).ariaBusy === "true" || click());
    }
    showNaming(work);
    showCautions(work);
    work.addEventListener("change", () => this.#showSketch());
    work.addEventListener("check", () => this.#showCheck());
    offerMends(work, this.canvas);
    document.addEventListener("keydown", (event) => this.#shortcut(event));
    window.addEventListener("focus", () => catchUp(work));
    this.#chooseView("draw");
    work.changed();
    catchUp(work);
  }

  /** @param {string} view */
  #chooseView(view) {
    this.#view = view;
    document.body.dataset.view = view;
    refill(
      byId("views"),
      choice(say("view"), VIEWS, sayFor("view"), view, (name) => this.#chooseView(name)),
    );
    if (view === "board") {
      const languages = this.work.house?.languages ?? [lang];
      showChoices(byId("choices"), { languages, hasBacks: false }, () => drawBoard(this.work));
      drawBoard(this.work);
    }
  }

  #showSketch() {
    const { sketch, draft, isChanged } = this.work;
    const name = worded(sketch.name);
    setTitle(`${isChanged ? "• " : ""}${name || say("untitled")}`);
    const state = isChanged ? "unsaved-changes" : draft.file ? "all-saved" : "never-saved";
    byId("saved").textContent = [draft.file, say(state)].filter(Boolean).join(" · ");
    byId("saved").dataset.state = state;
    byId("undo").ariaDisabled = String(draft.past.length === 0);
    byId("redo").ariaDisabled = String(draft.future.length === 0);
    byId("verdict").ariaBusy = "true";
    this.canvas.drawSketch(sketch);
    this.palette.count();
    this.#showPatrols();
    showSize(this.work);
  }

  #showPatrols() {
    this.canvas.drawPatrols(this.work, this.palette.hand);
    this.patrols.show();
  }

  #showCheck() {
    const { findings, house, isChecking } = this.work;
    showFindings(findings, {
      isChecking,
      quote: asTool,
      wayTo: ({ cells = [] }) => cells.length > 0 && (() => this.#visit(cells)),
    });
    this.canvas.drawFaults(findings);
    this.palette.count();
    this.#showPatrols();
    byId("yaml").textContent = house?.text ?? "";
    if (this.#view === "board" && !isChecking) {
      drawBoard(this.work);
    }
  }

  /** @param {string[]} cells */
  #visit(cells) {
    this.#chooseView("draw");
    byId("map").focus();
    this.pen.moveTo(cells[0] ?? "");
    this.canvas.drawSpotlight(cells);
  }

  /** @param {(work: Work) => Promise<void>} how */
  async #save(how) {
    if (!this.#isSaving) {
      this.#isSaving = true;
      await how(this.work).finally(() => {
        this.#isSaving = false;
      });
    }
  }

  #playtest() {
    this.#ifSound(() => {
      this.#chooseView("playtest");
      this.results.play();
    });
  }

  /** @param {() => void} action */
  async #ifSound(action) {
    await this.work.checked;
    if (errorsIn(this.work.findings).length > 0) {
      announce(say("mend-first"));
    } else {
      action();
    }
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const target = event.target instanceof Element ? event.target : document.body;
    const isTyping = target.matches("input:not([type]), select");
    const key = event.key.toLowerCase();
    if (target.closest("dialog") || event.altKey) {
      return;
    }
    if (!event.ctrlKey && !event.metaKey) {
      if (!isTyping && this.#view === "draw") {
        this.palette.takeByKey(key);
      }
    } else if (key === "s") {
      event.preventDefault();
      this.#save(event.shiftKey ? saveAs : save);
    } else if (!isTyping && (key === "z" || key === "y")) {
      event.preventDefault();
      this.work[key === "y" || event.shiftKey ? "redo" : "undo"]();
    }
  }
}
