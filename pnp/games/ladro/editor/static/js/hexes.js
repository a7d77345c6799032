// Where cells are on the screen. What is in line, seen or heard is for the server to say.

/** @typedef {[x: number, y: number]} Point */

/** Across the flats, as on the printed plans, so that patrols can have the same dashes. */
export const CELL = 20;
export const MOST_SIDE = 26;
export const ROW = (CELL * Math.sqrt(3)) / 2;

/** @type {Point[]} Clockwise: side n, counted from east, joins corners n and n + 1. */
const CORNERS = [-30, 30, 90, 150, 210, 270].map((angle) => ahead([0, 0], angle, ROW / 1.5));

export const HEXAGON = `${line(CORNERS)}Z`;
export const SIDES = CORNERS.map((_, side) => line([...CORNERS, ...CORNERS].slice(side, side + 2)));

/**
 * @param {number} row From 0.
 * @param {number} column From 0.
 */
export function cellName(row, column) {
  return `${String.fromCharCode(65 + column)}${row + 1}`;
}

/** @param {string} cell */
export function spotOf(cell) {
  return { row: Number(cell.slice(1)) - 1, column: cell.charCodeAt(0) - 65 };
}

/** @param {string} name */
export function isCell(name) {
  return /^[A-Z][1-9]\d?$/.test(name);
}

/**
 * @param {string} cell
 * @returns {Point}
 */
export function centre(cell) {
  const { row, column } = spotOf(cell);
  return [(column + (row % 2) / 2) * CELL, row * ROW];
}

/**
 * The name of the cell under a point, which may be off any map.
 * @param {Point} point
 */
export function cellAt([x, y]) {
  const [upper, lower] = [Math.floor(y / ROW), Math.ceil(y / ROW)].map((row) => {
    const shift = Math.abs(row % 2) / 2;
    const column = Math.round(x / CELL - shift);
    return { row, column, gap: Math.hypot((column + shift) * CELL - x, row * ROW - y) };
  });
  const nearest = upper && lower && upper.gap < lower.gap ? upper : lower;
  return nearest ? cellName(nearest.row, nearest.column) : "";
}

/**
 * @param {Point} point
 * @param {number} degrees Clockwise from east.
 * @param {number} length
 * @returns {Point}
 */
function ahead([x, y], degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
}

/**
 * The six cells round one, clockwise from east.
 * @param {string} cell
 */
export function around(cell) {
  return CORNERS.map((_, side) => cellAt(ahead(centre(cell), 60 * side, CELL)));
}

/** @param {Point[]} points */
export function line(points) {
  return `M${points.map((point) => point.map((length) => length.toFixed(2))).join("L")}`;
}

/**
 * @param {string} cell
 * @returns {Point[]}
 */
function corners(cell) {
  const [x, y] = centre(cell);
  return CORNERS.map(([across, down]) => [x + across, y + down]);
}

/**
 * Path data that fills these cells.
 * @param {string[]} cells
 */
export function area(cells) {
  return cells.map((cell) => `${line(corners(cell))}Z`).join("");
}

/**
 * A transform that puts (0, 0) at a cell's centre.
 * @param {string} cell
 */
export function at(cell, degrees = 0) {
  return `translate(${centre(cell).join(" ")}) rotate(${degrees})`;
}
