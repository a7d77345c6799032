// What the server sends and takes.

export type Language = "en" | "it";
export type Text = Record<Language, string>;
export type Wordings = string | Record<string, string>;
export type Size = [width: number, height: number];

export interface Studio {
  lang: Language;
  words: Record<string, Text>;
  folder: string;
  games: { name: string; title: Text; isBorrowed: boolean }[];
  hasHouses: boolean;
  papers: string[];
}

export interface Place {
  file: string;
  sheet: string | null;
  line: number | null;
  column: number | null;
  length: number;
  excerpt: string | null;
}

export interface Finding {
  severity: "error" | "warning";
  code: string;
  message: Text;
  hint: Text | null;
  place: Place | null;
  cells?: string[];
  /** Whether it is about something that only a text editor can mend. */
  isInText?: boolean;
}

export interface Choices {
  lang: string;
  paper: string;
  sides: string;
  flip: string;
  ink: string;
}

export interface Piece {
  id: string;
  player: string | null;
  name: Text;
  owner: Text | null;
  count: number;
  front: string;
  back: string | null;
}

export interface Component {
  id: string;
  name: Text;
  total: number;
  shape: "rect" | "circle" | "hex";
  size: Size;
  reach: Size;
  cut: string;
  safe: string;
  pieces: Piece[];
}

export interface Game {
  title: Text;
  languages: string[];
  components: Component[];
}

export interface Page {
  size: Size;
  side?: string;
  sheet?: number;
  url?: string;
}

export interface Pdf {
  name: string;
  kind: string;
  url: string;
  pages: number | null;
  note: Text | null;
}

export type Way = "forward" | "backward";

export interface Patrol {
  name: string;
  shape: "loop" | "line";
  waypoints: string[];
  starts: Record<string, Way | "both">;
}

export interface Sketch {
  name: Wordings;
  rows: string[];
  exits: string[];
  patrols: Patrol[];
  rooms: Record<string, Wordings>;
}

export interface Route {
  colour: string;
  dashes: string;
  legs: { after: number; cells: string[]; isSound: boolean }[];
  facings: Record<string, Partial<Record<Way, number>>>;
  inReach: string[];
}

export type Routes = Record<string, Route>;

export interface Survey {
  text: string;
  findings: Finding[];
  routes: Routes;
  fileName: string;
  languages: string[];
  needs: Record<string, number[]>;
}

export interface Senses {
  views: { facing: number; cells: string[] }[];
  noises: { noise: number; actions: string[]; cells: string[] }[];
}

export interface Card {
  name: string;
  sketch: Sketch | null;
  routes: Routes;
  errors: number;
}

export interface Playtest {
  headline: Text;
  remarks: Text[];
  figures: { name: Text; value: Text; interval: Text; others: Text; verdict: string }[];
  maps: { caption: Text; url: string }[];
}
