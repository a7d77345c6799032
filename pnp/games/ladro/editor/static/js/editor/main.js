// The editor page: it opens the house at its address, or says why it can't.

import { reasons } from "../api.js";
import { showFindings } from "../findings.js";
import { showShell } from "../shell.js";
import { Editor } from "./editor.js";
import { openWork } from "./work.js";

showShell("houses");
try {
  new Editor(await openWork()).begin();
} catch (error) {
  document.body.dataset.view = "unopened";
  showFindings(reasons(error));
}
