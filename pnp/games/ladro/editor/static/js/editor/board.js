// The house as it will print: its picture, and its PDF.

/** @import { Pdf } from "../types.js" */
/** @import { Work } from "./work.js" */
import { ask, Newest } from "../api.js";
import { byId, download, refill } from "../dom.js";
import { whyRefused } from "../findings.js";
import { loaded } from "../pictures.js";
import { announce } from "../shell.js";
import { lang, say } from "../words.js";

const drawing = new Newest();

/** @param {Work} work */
export async function drawBoard(work) {
  const [board, facts, signal] = [byId("board"), byId("board-facts"), drawing.start()];
  board.ariaBusy = "true";
  facts.textContent = say("drawing");
  try {
    const { url, size, sheets } = await ask("houses/board", work.body, signal);
    const picture = await loaded(url);
    if (!signal.aborted) {
      refill(board, picture);
      facts.textContent = say("board-facts", { width: size[0], height: size[1], ...sheets });
      if (work.findings.some(({ cells }) => cells?.length)) {
        facts.append(` · ${say("board-rings")}`);
      }
    }
  } catch (error) {
    if (!signal.aborted) {
      facts.textContent = whyRefused(error);
    }
  }
  if (!signal.aborted) {
    board.ariaBusy = "false";
  }
}

/** @param {Work} work */
export async function downloadPdf(work) {
  const button = byId("pdf");
  button.ariaBusy = "true";
  try {
    /** @type {{ files: Pdf[] }} */
    const { files } = await ask("houses/pdf", work.body);
    for (const { url, note } of files) {
      download(url);
      announce(note?.[lang] ?? "");
    }
  } catch (error) {
    announce(whyRefused(error));
  }
  button.ariaBusy = "false";
}
