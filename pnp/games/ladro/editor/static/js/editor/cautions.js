// Ribbons over the editor, for work that is at risk or that lies elsewhere.

/** @import { Work } from "./work.js" */
import { byId, html, icon } from "../dom.js";
import { drafts } from "../drafts.js";
import { say } from "../words.js";
import { settle } from "./saving.js";

/** @type {(key: string, action?: HTMLElement) => HTMLElement} */
const ribbon = (key, action) =>
  html("p", { class: "ribbon caution", hidden: true }, icon("warning"), say(key), action);

/** @param {Work} work */
export async function showCautions(work) {
  const choose = () => settle(work, work.draft.file ?? "");
  const outdated = ribbon(
    "file-changed",
    html("button", { class: "button", onclick: choose }, say("choose-version")),
  );
  const unkept = ribbon("not-kept");
  const link = html("a", { class: "button" }, say("open-draft"));
  const elsewhere = ribbon("draft-elsewhere", link);
  byId("cautions").append(outdated, unkept, elsewhere);
  // A ribbon moves the map, which must keep still under a stroke.
  let isPressed = false;
  const show = () => {
    if (!isPressed) {
      outdated.hidden = !work.isOutdated;
      unkept.hidden = work.isKept;
    }
  };
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    const note = () => {
      isPressed = type === "pointerdown";
      show();
    };
    window.addEventListener(type, note, { capture: true });
  }
  work.addEventListener("change", show);
  window.addEventListener("beforeunload", (event) => work.isKept || event.preventDefault());

  const other = (await drafts()).find(
    ({ id, draft }) => id !== work.id && draft.file && draft.file === work.draft.file,
  );
  if (other) {
    link.href = `?${other.query}`;
    elsewhere.hidden = false;
  }
}
