import { own } from "../../common/collections.ts";
import { BUILTIN_ENDINGS } from "../../rules/endings.ts";
import { ACCENT, type Chart, PINNED, type Subject } from "./chart.ts";
import { rateDifference } from "./data/difference.ts";
import type { Survey } from "./data/survey.ts";
import {
  commonestFirst,
  drawShares,
  occurs,
  type Share,
  type Shares,
  shareLines,
  shareOf,
  sharesCell,
} from "./shares.ts";
import { cutNote, listed, rateRange, sentences } from "./text.ts";

export interface Ending extends Shares {
  id: string;
  colour: string;
}

const SERIES = 8;
const BUILTIN_COLOURS = new Map([
  ["timeout", "var(--muted)"],
  ["draw", "var(--text)"],
  ["error", "var(--bad)"],
]);

/** Colours go by the order of the scenario's own endings, so that they outlast an edit. */
export function endingColour(id: string, all: readonly string[]): string {
  const ids = all.filter((one) => !BUILTIN_ENDINGS.includes(one));
  // A hue used twice would suggest a kinship, so with too many endings their names alone tell them apart.
  return BUILTIN_COLOURS.get(id) ?? (ids.length > SERIES ? ACCENT : `var(--series-${ids.indexOf(id) + 1})`);
}

const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star", "wye", "hexagon"];

/** Up to eight endings as lines in one chart. Lines have no names beside them, so each must have a hue of its own. */
export function endingLines(
  ids: readonly string[],
  all: readonly string[],
): { id: string; colour: string; symbol: string }[] {
  const isCrowded = all.length - BUILTIN_ENDINGS.length > SERIES;
  return ids.map((id, index) => ({ id, colour: endingColour(id, isCrowded ? ids : all), symbol: SYMBOLS[index] }));
}

/** Of both batches, commonest first. */
export function endingsOf({ survey, pinned }: Subject): Ending[] {
  const ids = Object.keys({ ...survey.result.endings, ...pinned?.result.endings });
  const share = (side: Survey | undefined, id: string): Share | undefined => {
    const ending = own(side?.result.endings, id);
    return side && ending && shareOf(ending.count, side.result.runs);
  };
  return ids
    .map((id) => {
      const [now, was] = [share(survey, id), share(pinned, id)];
      const colour = now ? endingColour(id, survey.loaded.compiled.endings) : PINNED;
      return { id, colour, now, was };
    })
    .sort(commonestFirst);
}

/** Draws the `most` commonest endings. `count` is how many occurred. */
export function endingsChart(subject: Subject, most: number): Chart & { count: number } {
  const { survey, pinned } = subject;
  const endings = endingsOf(subject);
  const never = endings.filter((ending) => ending.now && !occurs(ending) && !BUILTIN_ENDINGS.includes(ending.id));
  const seen = endings.filter(occurs);
  const isCompared = pinned !== undefined;

  return {
    id: "endings",
    title: "How runs end",
    count: seen.length,
    note: sentences(
      "Share of runs, with its 95% interval.",
      isCompared && "Grey is the pinned result. A change is bold if its interval excludes zero.",
      cutNote(most, seen.length),
      never.length > 0 && `Never reached: ${listed(never.map(({ id }) => id))}.`,
    ),
    draw(canvas) {
      const rows = seen.slice(0, most).map(({ id, colour, now, was }) => {
        const shares = { now, was, change: pinned && rateDifference(survey, pinned, id) };
        const winner = own(survey.result.endings, id)?.winner;
        return {
          name: id,
          lines: [...shareLines(shares, isCompared), ...(winner ? [`won by ${winner}`] : [])],
          selection: { type: "ending", ending: id } as const,
          cells: [sharesCell(shares, rateRange)],
          shares,
          colour,
        };
      });
      return drawShares(canvas, rows, "95% interval", isCompared);
    },
  };
}
