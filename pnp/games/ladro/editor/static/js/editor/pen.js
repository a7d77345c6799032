// Mouse, finger and keyboard on the map, all as strokes of the tool in hand.

/** @import { Point } from "../hexes.js" */
/** @import { Canvas } from "./canvas.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Stroke, Tool } from "./tools.js" */
/** @import { Work } from "./work.js" */
import { byId } from "../dom.js";
import { CELL, cellAt, cellName, spotOf } from "../hexes.js";
import { symbolAt } from "../sketch.js";
import { FLOOR } from "./tools.js";

/** @type {Record<string, [down: number, across: number]>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class Pen {
  /** Where the keyboard carries on from. */
  #cell = "B2";
  /** @type {{ tool: Tool, stroke: Stroke, takeBack: () => void } | null} */
  #down = null;
  /** @type {Point} */
  #point = [0, 0];

  /**
   * @param {Work} work
   * @param {Palette} palette
   * @param {Canvas} canvas
   * @param {(cell: string) => void} hover Told the cell under the pen, or "" while it draws or is away.
   */
  constructor(work, palette, canvas, hover) {
    this.work = work;
    this.palette = palette;
    this.hand = palette.hand;
    this.canvas = canvas;
    this.hover = hover;
    const map = byId("map");
    map.addEventListener("pointerdown", (event) => this.#pointerDown(event));
    map.addEventListener("pointermove", (event) => this.#pointerMoved(event));
    map.addEventListener("pointercancel", () => this.#callOff());
    // The click that follows a tap would land on whatever dialog the tap has opened.
    map.addEventListener(
      "touchend",
      (event) => event.cancelable && this.hand.tool.pick && event.preventDefault(),
    );
    map.addEventListener("lostpointercapture", () => this.#lift());
    map.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.#leave());
    map.addEventListener("contextmenu", (event) => event.preventDefault());
    map.addEventListener("keydown", (event) => this.#keyDown(event));
    map.addEventListener("keyup", (event) => event.key === "Shift" && this.#lift());
    map.addEventListener("focus", () => map.matches(":focus-visible") && this.moveTo(this.#cell));
    map.addEventListener("blur", () => this.#leave());
  }

  /** @param {string} cell Nothing happens off the map. */
  moveTo(cell) {
    if (!symbolAt(this.work.sketch, cell)) {
      return;
    }
    this.#cell = cell;
    this.canvas.drawCursor(cell);
    if (this.#down && this.#down.stroke.last !== cell) {
      this.#down.stroke.cells.push(cell);
      this.#down.stroke.last = cell;
      this.#draw();
    }
    this.hover(this.#down?.tool.draw ? "" : cell);
  }

  /** @param {Tool} tool */
  #press(tool) {
    const { sketch, routes } = this.work.draft;
    const cell = this.#cell;
    const { patrol } = this.hand;
    const restore = this.work.checkpoint();
    const taken = tool.pickUp?.(cell, this.work, this.hand);
    if (taken) {
      this.palette.take(taken);
    }
    const begun = { cells: [cell], first: cell, last: cell, isOver: false };
    this.#down = {
      tool,
      stroke: { sketch, routes, ...begun, isPickingUp: Boolean(taken) },
      takeBack: () => {
        this.hand.patrol = patrol;
        restore();
      },
    };
    this.#draw();
  }

  /** The finger was the start of a pinch or a scroll, and no stroke. */
  #callOff() {
    const down = this.#down;
    this.#down = null;
    down?.takeBack();
  }

  #draw() {
    if (this.#down?.tool.draw) {
      const { tool, stroke } = this.#down;
      this.work.revise(tool.draw?.(stroke, this.hand) ?? stroke.sketch, stroke);
    }
  }

  #lift() {
    if (this.#down) {
      const { tool, stroke } = this.#down;
      stroke.isOver = true;
      this.#draw();
      this.#down = null;
      tool.pick?.(stroke.last, this.work, this.hand);
      this.hover(stroke.last);
    }
  }

  #leave() {
    this.#lift();
    this.canvas.drawCursor("");
    this.hover("");
  }

  /** @param {PointerEvent} event The right button rubs out. */
  #pointerDown(event) {
    if (!event.isPrimary) {
      this.#callOff();
      return;
    }
    this.#point = this.canvas.pointOf(event);
    const cell = cellAt(this.#point);
    if (!this.#down && event.button !== 1 && symbolAt(this.work.sketch, cell)) {
      byId("map").setPointerCapture(event.pointerId);
      this.moveTo(cell);
      this.#press(event.button === 2 ? FLOOR : this.hand.tool);
    }
  }

  /** @param {PointerEvent} event */
  #pointerMoved(event) {
    if (!event.isPrimary) {
      return;
    }
    const [fromX, fromY] = this.#point;
    const [x, y] = this.canvas.pointOf(event);
    this.#point = [x, y];
    if (!this.#down && !symbolAt(this.work.sketch, cellAt([x, y]))) {
      this.#leave();
    }
    // A quick hand jumps over cells, which would leave gaps in a wall.
    const steps = this.#down ? Math.ceil(Math.hypot(x - fromX, y - fromY) / (CELL / 3)) : 1;
    for (let step = steps - 1; step >= 0; step -= 1) {
      this.moveTo(cellAt([x + ((fromX - x) * step) / steps, y + ((fromY - y) * step) / steps]));
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const arrow = ARROWS[event.key];
    const tool = { Enter: this.hand.tool, " ": this.hand.tool, Delete: FLOOR, Backspace: FLOOR }[
      event.key
    ];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || tool)) {
      return;
    }
    event.preventDefault();
    if (!symbolAt(this.work.sketch, this.#cell)) {
      this.moveTo("A1");
    }
    if (tool) {
      this.#lift();
      this.#press(tool);
      this.#lift();
    } else if (arrow) {
      if (event.shiftKey && !this.#down) {
        this.#press(this.hand.tool);
      }
      const { row, column } = spotOf(this.#cell);
      this.moveTo(cellName(row + arrow[0], column + arrow[1]));
    }
  }
}
