// A button under each finding that one small edit would clear.

/** @import { Mend } from "../house-types.js" */
/** @import { Canvas } from "./canvas.js" */
/** @import { Work } from "./work.js" */
import { ask, Newest, pause, reasons } from "../api.js";
import { byId, html, icon } from "../dom.js";
import { quoted } from "../findings.js";
import { announce } from "../shell.js";
import { lang, say } from "../words.js";
import { asTool } from "./palette.js";

const MILLISECONDS_OF_REST = 350;

/**
 * Mends are looked for once the pen rests, and go as soon as the house changes.
 * @param {Work} work
 * @param {Canvas} canvas
 */
export function offerMends(work, canvas) {
  const looking = new Newest();
  work.addEventListener("change", () => {
    looking.start();
    removeButtons();
  });
  work.addEventListener("check", async () => {
    const signal = looking.start();
    await pause(MILLISECONDS_OF_REST);
    if (signal.aborted || work.isChecking || work.findings.length === 0) {
      return;
    }
    try {
      /** @type {{ mends: (Mend | null)[] }} */
      const { mends } = await ask("houses/mends", work.body, signal);
      for (const [number, mend] of mends.entries()) {
        byId("findings").children[number]?.append(mend ? button(mend, work, canvas) : "");
      }
    } catch (error) {
      // The checker has said whatever keeps the house from being read.
      reasons(error);
    }
  });
}

function removeButtons() {
  for (const old of byId("findings").querySelectorAll(".mend")) {
    old.remove();
  }
}

/**
 * @param {Mend} mend
 * @param {Work} work
 * @param {Canvas} canvas
 */
function button({ text, sketch, cells }, work, canvas) {
  const onclick = () => {
    byId("map").focus({ preventScroll: true });
    work.revise(sketch);
    canvas.drawSpotlight(cells);
    announce(say("mended"));
  };
  const label = html("span", {}, ...quoted(text[lang], asTool));
  return html("button", { class: "mend", onclick }, icon("sound"), label);
}
