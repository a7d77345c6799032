// Saving a house, without ever writing over what somebody else saved.

/** @import { Sketch } from "../house-types.js" */
/** @import { Finding } from "../types.js" */
/** @import { Work } from "./work.js" */
import { ask, reasons } from "../api.js";
import { download, html } from "../dom.js";
import { errorsIn, inOneLine, whyRefused } from "../findings.js";
import { announce } from "../shell.js";
import { say, studio } from "../words.js";
import { question } from "./question.js";

/** @param {Work} work */
export async function save(work) {
  const { file, version } = work.draft;
  if (!file) {
    await saveAs(work);
    return;
  }
  const [refusal] = await write(work, file, version);
  if (refusal?.code === "changed-on-disk") {
    work.isOutdated = true;
    work.changed();
    await settle(work, file);
  } else if (refusal) {
    await saveAs(work, file, refusal);
  }
}

/**
 * @param {Work} work
 * @param {string} [proposed]
 * @param {Finding} [refusal] Why the last name wouldn't do.
 */
export async function saveAs(work, proposed, refusal) {
  await work.checked;
  const value = proposed ?? work.house?.fileName;
  const input = html("input", {
    value,
    required: true,
    spellcheck: "false",
    "aria-label": say("file-name"),
  });
  const trouble = refusal && html("p", { class: "trouble", role: "alert" }, inOneLine(refusal));
  const where = html("p", { class: "note" }, say("saved-in", { folder: studio.folder }));
  const answers = refusal?.code === "cannot-write" ? ["save", "download-house"] : ["save"];
  const answer = await question(say("save-question"), [input, trouble, where], answers);
  if (answer === "download-house") {
    await ask("houses/download", work.body).then(
      ({ url }) => download(url),
      () => announce(say("not-saved")),
    );
  } else if (answer) {
    const file = input.value.trim().replace(/(?<!\.ya?ml)$/i, ".yaml");
    const [refused] = await write(work, file, null);
    if (refused) {
      await saveAs(work, file, refused);
    }
  }
}

/**
 * Resolves to the reasons why it wasn't written.
 * @param {Work} work
 * @param {string} file
 * @param {string | null} version Null for a new file.
 */
async function write(work, file, version) {
  const { body } = work;
  try {
    const saved = await ask("houses/save", { ...body, file, version });
    work.filed(file, { ...saved, sketch: body.sketch });
    announce(say(errorsIn(work.findings).length > 0 ? "saved-faulty" : "saved", { file }));
    return [];
  } catch (error) {
    if (reasons(error).length === 0) {
      announce(say("not-saved"));
    }
    return reasons(error);
  }
}

/**
 * Ask which version is to stay.
 * @param {Work} work
 * @param {string} file
 */
export async function settle(work, file) {
  const content = [html("p", {}, say("conflict-note", { file }))];
  const answer = await question(say("conflict"), content, ["save-copy", "load-theirs"]);
  if (answer === "save-copy") {
    await saveAs(work, file.replace(/(\.ya?ml)$/i, "-2$1"));
  } else if (answer) {
    await read(file).then(
      (onDisk) => load(work, file, onDisk),
      (error) => announce(whyRefused(error)),
    );
  }
}

/**
 * Take up what was saved elsewhere or, if changes made here would be lost, note that it differs.
 * @param {Work} work
 */
export async function catchUp(work) {
  const { file, version } = work.draft;
  if (!file) {
    return;
  }
  /** @type {Finding[]} */
  let faults = [];
  const onDisk = await read(file).catch((error) => {
    faults = reasons(error);
  });
  const isAsKnown = onDisk?.version === version && !work.isOutdated;
  if (isAsKnown || work.draft.version !== version || !(onDisk || faults.length > 0)) {
    return;
  }
  if (onDisk && onDisk.version !== version && !work.isChanged) {
    load(work, file, onDisk);
    return;
  }
  const isGone = faults[0]?.code === "missing-file";
  work.draft.clean = isGone ? null : work.draft.clean;
  work.isOutdated = !isGone && onDisk?.version !== version;
  work.changed();
}

/** @typedef {{ sketch: Sketch, original: string, version: string }} OnDisk */

/**
 * @param {string} file
 * @returns {Promise<OnDisk>}
 */
function read(file) {
  return ask(`houses/open?${new URLSearchParams({ file })}`);
}

/**
 * What was here before is one undo away.
 * @param {Work} work
 * @param {string} file
 * @param {OnDisk} onDisk
 */
function load(work, file, onDisk) {
  work.revise(onDisk.sketch);
  work.filed(file, onDisk);
  announce(say("loaded", { file }));
}
