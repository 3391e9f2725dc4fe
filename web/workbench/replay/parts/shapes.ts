import type { Mark } from "../view.ts";

/** Each fills a box of 12 by 12 about the origin. */
export const SHAPES: Record<Mark["shape"], string> = {
  circle: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "M-3.5-4.5h7v9h-7z",
  diamond: "M0-5.5 5.5 0 0 5.5-5.5 0z",
  triangle: "M0-5 5.5 4.5h-11z",
  cross: "M-3.4-5 0-1.6 3.4-5 5-3.4 1.6 0 5 3.4 3.4 5 0 1.6-3.4 5-5 3.4-1.6 0-5-3.4z",
  check: "M-5.8.4-4.2-1.2-1.8 1.2 4.2-4.8 5.8-3.2-1.8 4.4z",
  turn: "M-5 5v-5a3.5 3.5 0 0 1 3.5-3.5h2.5v-2.5l5 3.6-5 3.6v-2.5h-2.5a1.3 1.3 0 0 0-1.3 1.3v5z",
  star: "M0-6 1.8-2.1 6-1.6 2.9 1.3 3.7 5.5 0 3.4-3.7 5.5-2.9 1.3-6-1.6-1.8-2.1z",
  bolt: "M1.8-6-4.8 1h3.7l-.7 5 6.6-7.2H1z",
  flag: "M-4.5-5.5h10l-2.5 3.2 2.5 3.3h-8.3v5h-1.7z",
};
