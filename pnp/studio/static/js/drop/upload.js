// Taking files from a drop or a picker, and sending them to the studio.
// It imports nothing that waits for the server, so it is listening while the rest of the page loads.

import { ask, Refusal } from "../api.js";
import { find } from "../dom.js";

/** @typedef {{ name: string, file: File }} Named */

const STRETCH = 990_000;
const WANTED = /\.(pdf|png|jpe?g|jfif|webp|tiff?|svg|gif|bmp|avif|csv|tsv|xls[xm]|ods)$/i;
const LITTER = /(^|\/)([.~]|__MACOSX\/)/;

/** @type {Named[] | null} Those that came before the page was ready. */
let early = null;
/** @type {(files: Named[]) => void} */
let take = (files) => {
  early = files;
};

/** @param {typeof take} taker Gets the files that are picked or dropped, and any that already were. */
export function onFiles(taker) {
  take = taker;
  if (early) {
    take(early);
  }
}

for (const id of ["pick-files", "pick-folder"]) {
  const input = find(id, HTMLInputElement);
  const pick = () => {
    if (input.files?.length) {
      take(picked(input.files));
      input.value = "";
    }
  };
  input.addEventListener("change", pick);
  pick();
}
for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(name, async (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      document.body.classList.toggle("is-dragged-over", name === "dragover");
      if (name === "drop") {
        const files = await dropped(event.dataTransfer);
        take(files);
      }
    }
  });
}

/** @param {FileList | null} files */
function picked(files) {
  return [...(files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file }));
}

/**
 * The files, with all that is in any folders.
 * @param {DataTransfer} transfer
 */
async function dropped(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? await filesIn(entries) : picked(transfer.files);
}

/**
 * @param {FileSystemEntry[]} entries
 * @returns {Promise<Named[]>}
 */
async function filesIn(entries) {
  /** @type {Named[]} */
  const found = [];
  for (const entry of entries) {
    if (entry.isFile) {
      const source = /** @type {FileSystemFileEntry} */ (entry);
      /** @type {File} */
      const file = await new Promise((give, fail) => source.file(give, fail));
      found.push({ name: entry.fullPath.slice(1), file });
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} A long folder comes in batches. */
    const next = () => new Promise((give, fail) => reader.readEntries(give, fail));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      found.push(...(await filesIn(batch)));
    }
  }
  return found;
}

/**
 * Those that pnp reads, named from inside their folder if they share one; and the others' names.
 * @param {Named[]} files
 */
export function sorted(files) {
  const visible = files.filter(({ name }) => !LITTER.test(name));
  const first = visible[0]?.name ?? "";
  const folder = first.slice(0, first.indexOf("/") + 1);
  const prefix = visible.every(({ name }) => name.startsWith(folder)) ? folder : "";
  const inside = visible.map(({ name, file }) => ({ name: name.slice(prefix.length), file }));
  const wanted = inside.filter(({ name }) => WANTED.test(name));
  const alone = wanted.length === 1 ? wanted[0]?.file.name.replace(/\.\w+$/, "") : "";
  const others = inside.map(({ name }) => name).filter((name) => !WANTED.test(name));
  return { title: prefix.slice(0, -1) || alone || "", wanted, others };
}

/**
 * @param {string} title
 * @param {Named[]} files
 * @param {(share: number) => void} progress
 * @param {AbortSignal} signal
 * @returns {Promise<string>} The key by which the studio knows them.
 */
export async function send(title, files, progress, signal) {
  const { key } = await ask("drops", { name: title.slice(0, 200) }, signal);
  const total = files.reduce((sum, { file }) => sum + file.size, 0) || 1;
  let sent = 0;
  for (const { name, file } of files) {
    for (let offset = 0; offset === 0 || offset < file.size; offset += STRETCH) {
      const body = file.slice(offset, offset + STRETCH);
      const query = new URLSearchParams({ name, offset: String(offset) });
      const request = { method: "POST", body, signal };
      const response = await fetch(`/api/drops/${key}/files?${query}`, request).catch(() => null);
      if (!response?.ok) {
        throw new Refusal((await response?.json().catch(() => null))?.findings ?? []);
      }
      sent += body.size;
      progress(sent / total);
    }
  }
  return key;
}
