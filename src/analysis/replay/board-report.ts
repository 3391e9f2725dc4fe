// What the terminal shows of piles and maps.
import { groupBy } from "../../common/collections.ts";
import type { LinkMap } from "../../engine/maps.ts";
import { type Cards, cardsText, type PileHistory, sizeOf } from "../../engine/piles.ts";
import type { Trace } from "../../engine/replay.ts";
import { figure } from "../../report/digits.ts";
import { filled, LINE_WIDTH, type Paint } from "../../report/layout.ts";
import type { Passage } from "../../rules/model.ts";
import { grouped } from "../../scenario/limits.ts";
import { printable } from "../../scenario/problem.ts";
import { type MapValues, mapValues, shareOf } from "./map-values.ts";

const SHADES = "·░▒▓█";
const MAX_SNAPSHOTS = 6;
/** Past this, a map of pairs would fill the screen. */
const MAX_LISTED = 200;
/** As the run starts. Later, only those that change are told. */
const MAX_PILES_AT_START = 40;

export const answersTo = (name: string, why: string): boolean => name === why || name.endsWith(`.${why}`);

function pileText({ name, hidden }: PileHistory, cards: Cards): string {
  const size = sizeOf(cards);
  const contents = size === 0 ? "is empty" : `holds ${grouped(size)}: ${cardsText(cards)}`;
  return `${name.replace(/^entities\./, "")}${hidden ? " (hidden)" : ""} ${contents}`;
}

/** What each pile holds after a tick that changed it. */
export function pilePassages({ piles = [] }: Trace, why: string | undefined): Passage[] {
  const all = piles
    .filter(({ name }) => why === undefined || answersTo(name, why.replace(/^piles\./, "")))
    .flatMap((pile) => pile.contents.map(({ tick, cards }) => ({ type: "pile", tick, text: pileText(pile, cards) })));
  return [...groupBy(all, ({ tick }) => tick)].flatMap(([tick, own]) => {
    const more = tick < 0 ? own.splice(MAX_PILES_AT_START).length : 0;
    return more > 0 ? [...own, { type: "pile", tick, text: `... and ${grouped(more)} more piles, in --json` }] : own;
  });
}

function shadeOf(values: MapValues, value: number): string {
  if (Number.isNaN(value)) return " ";
  // Only the least is blank, so that a small value is not mistaken for none.
  return SHADES[Math.ceil(shareOf(values, value) * (SHADES.length - 1))];
}

function drawn({ entities, grid }: LinkMap, values: MapValues, tick: number): string[] {
  const now = values.at(tick);
  if (!grid) {
    const listed = entities.flatMap((id, place) =>
      Number.isNaN(now[place]) ? [] : `${shadeOf(values, now[place])} ${printable(id)} ${figure(now[place])}`,
    );
    return filled(listed, "   ", 2);
  }
  const [width, height] = grid;
  const cells = now.map((value) => shadeOf(values, value).repeat(2 * width < LINE_WIDTH ? 2 : 1));
  return Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width).join(""));
}

/** Each map that `why` can colour, at a few of the ticks that changed it. */
export function mapSections(trace: Trace, why: string, label: (tick: number) => string, paint: Paint): string[] {
  const fits = ({ grid, entities }: LinkMap): boolean =>
    grid ? Math.max(...grid) <= LINE_WIDTH : entities.length <= MAX_LISTED;
  const maps = (trace.links ?? []).filter((map) => Object.hasOwn(map.start, why) && fits(map));
  return maps.map((map) => {
    const values = mapValues(map, why, trace.events);
    const count = Math.min(MAX_SNAPSHOTS, values.ticks.length);
    const step = (values.ticks.length - 1) / Math.max(1, count - 1);
    const ticks = Array.from({ length: count }, (_, nth) => values.ticks[Math.round(nth * step)]);
    const key = `${figure(values.low)} ${SHADES} ${figure(values.high)}`;
    return [
      `${paint.bold(printable(`Map of ${map.id}, by ${why}`))}  ${paint.dim(key)}`,
      ...ticks.flatMap((tick) => [paint.dim(label(tick)), ...drawn(map, values, tick).map((line) => `  ${line}`)]),
    ].join("\n");
  });
}
