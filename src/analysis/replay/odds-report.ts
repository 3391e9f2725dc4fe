// What `replay` adds for its odds and for a change.

import { rateFormats } from "../../report/changes.ts";
import { tableCsv } from "../../report/csv.ts";
import { exactFigure, figure, fromTo, percentsWithin } from "../../report/digits.ts";
import { andMore, capitalised, counted, filled, headedTable, type Paint, signed, span } from "../../report/layout.ts";
import type { Passage } from "../../rules/model.ts";
import { printable } from "../../scenario/problem.ts";
import { type Interval, wilson } from "../../stats/intervals.ts";
import { endingsTable } from "../compare/report.ts";
import { blame } from "./blame.ts";
import type { Move } from "./odds/moves.ts";
import type { Odds } from "./odds/odds.ts";
import type { TurningPoint } from "./odds/turns.ts";
import type { WhatIf } from "./odds/what-if.ts";
import type { Replay } from "./replay.ts";

interface Wording {
  paint: Paint;
  tickName: string;
}

export const NO_TURN = "No turning point: no step moved the odds by 10 points and beyond noise.";

const MAX_COLUMNS = 6;
const BAR_WIDTH = 20;

/** A chance, with the digits that its interval calls for. */
export const chanceText = (chance: Interval & { rate: number }): string => percentsWithin(chance)(chance.rate);

function moveOf(turn: TurningPoint): string {
  const [a, b] = [turn.a, turn.b].map(percentsWithin(turn));
  return `${turn.ending} ${turn.b > turn.a ? "rises" : "falls"} from ${a} to ${b}`;
}

export const ticksOf = ({ from, to }: Pick<TurningPoint, "from" | "to">, tickName: string): string =>
  to - from === 1 ? `${tickName} ${from}` : `${tickName}s ${from} to ${to - 1}`;
export const settingsOf = ({ change }: WhatIf): string =>
  Object.entries(change)
    .map(([path, value]) => `${path} = ${value}`)
    .join(", ");

/** What a bound made of the change, if anything. */
export function cutOffSentences({ change, cutOff }: WhatIf): string[] {
  return Object.entries(cutOff).map(
    ([path, value]) =>
      `A bound holds ${path} at ${exactFigure(value)}, so these are the odds of that, and not of ${change[path]}.`,
  );
}

export const NO_MOVE = "No value changed, where it might have.";

export function moveText({ name, from, to }: Move): string {
  const move = typeof from === "number" && typeof to === "number" ? fromTo(from, to) : `${from} → ${to}`;
  return `${name.replace(/^entities\./, "")} ${move}`;
}

/** A cause of the whole move needs no amount. */
export function causeTexts({ causes, from, to }: Move): string[] {
  return causes.map(({ amount, ...cause }) => {
    const isWhole = amount === undefined || (causes.length === 1 && figure(amount) === figure(+to - +from));
    return `${isWhole ? "" : `${signed(amount, figure)} `}by ${blame(cause)}`;
  });
}

/** Each follows the last tick that it covers. */
export function turningPassages(odds: Odds | undefined, tickName: string): Passage[] {
  return (odds?.turningPoints ?? []).map((turn) => {
    const since = turn.to - turn.from > 1 ? ` over ${ticksOf(turn, tickName)}` : "";
    const largest = turn.changes.length > 0 ? ` Largest change: ${moveText(turn.changes[0])}.` : "";
    return { type: "turn", tick: turn.to - 1, text: `Turning point: ${moveOf(turn)}${since}.${largest}` };
  });
}

export function oddsSections(replay: Replay, wording: Wording): string[] {
  const { odds, whatIf } = replay;
  return [
    ...(odds ? [checkpointsTable(odds, replay.ending, wording), turnsList(odds, replay, wording)] : []),
    ...(whatIf ? [whatIfTable(whatIf, wording)] : []),
  ];
}

function checkpointsTable({ forks, checkpoints }: Odds, actual: string, { paint, tickName }: Wording): string {
  const peak = (id: string): number => Math.max(...checkpoints.map(({ endings }) => endings[id].rate));
  const others = Object.keys(checkpoints[0].endings).filter((id) => id !== actual && peak(id) > 0);
  const shown = [actual, ...others.sort((a, b) => peak(b) - peak(a))].slice(0, MAX_COLUMNS);
  const rows = checkpoints.map(({ tick, endings }, index) => {
    const { rate, low, high } = endings[actual];
    const { size } = rateFormats({ value: rate, low, high });
    const isEnd = index === checkpoints.length - 1;
    const bar = "█".repeat(Math.round(BAR_WIDTH * rate)).padEnd(BAR_WIDTH, "·");
    const rest = shown.slice(1).map((id) => chanceText(endings[id]));
    return [isEnd ? "End" : `${tick}`, bar, chanceText(endings[actual]), isEnd ? "" : span(low, high, size), ...rest];
  });
  const headings = [capitalised(tickName), "", actual, "95% interval", ...shown.slice(1)];
  return [
    `${paint.bold(`Odds as each ${tickName} begins`)}, from ${counted(forks, "fork")} on fresh luck`,
    headedTable([headings, ...rows], "rl".padEnd(headings.length, "r"), paint) +
      andMore(1 + others.length - shown.length, " of the endings"),
  ].join("\n");
}

function turnsList({ turningPoints }: Odds, { events }: Replay, { paint, tickName }: Wording): string {
  if (turningPoints.length === 0) return NO_TURN;
  const rangeOf = ({ difference, low, high }: TurningPoint): string =>
    span(low, high, (end) => signed(end, rateFormats({ value: difference, low, high }).size));
  const bullet = (text: string): string[] =>
    filled(printable(text).split(" "), " ", 4).map((line, row) => `${row > 0 ? "    " : "  - "}${line}`);
  const lines = turningPoints.flatMap((turn) => [
    `${capitalised(ticksOf(turn, tickName))}: ${moveOf(turn)} ${paint.dim(`(${rangeOf(turn)} points)`)}`,
    ...turn.changes.flatMap((change) => [
      ...bullet(moveText(change)),
      ...causeTexts(change).map((cause) => paint.dim(`      ${cause}`)),
    ]),
    ...turn.events.flatMap((index) => bullet(events[index].text)),
    ...(turn.changes.length + turn.events.length === 0 ? bullet(NO_MOVE) : []),
  ]);
  return [paint.bold("Turning points"), ...lines].join("\n");
}

function whatIfTable(whatIf: WhatIf, { paint, tickName }: Wording): string {
  const { tick, forks, endings } = whatIf;
  return [
    `${paint.bold(`With ${printable(settingsOf(whatIf))} from ${tickName} ${tick}`)}, ${counted(forks, "fork")} of each on the same luck`,
    ...cutOffSentences(whatIf).map((sentence) => paint.yellow(printable(sentence))),
    endingsTable({ endings, runs: forks }, paint, ["As played", "Changed", "Difference"]),
  ].join("\n");
}

export function oddsErrors({ odds, whatIf }: Replay): Odds["errors"] {
  return [...(odds?.errors ?? []), ...(whatIf?.errors ?? [])];
}

/** `change` is blank for the run as it was played. */
export function oddsCsv({ odds, whatIf }: Replay): string {
  const rows = (odds?.checkpoints ?? []).flatMap(({ tick, endings }) =>
    Object.entries(endings).map(([id, { rate, low, high }]) => [tick, "", id, rate, low, high]),
  );
  if (whatIf) {
    const { tick, forks, endings } = whatIf;
    const isListed = rows.some(([listed]) => listed === tick);
    for (const side of isListed ? (["b"] as const) : (["a", "b"] as const)) {
      for (const [id, { [side]: rate }] of Object.entries(endings)) {
        const { low, high } = wilson(Math.round(rate * forks), forks);
        rows.push([tick, side === "b" ? settingsOf(whatIf) : "", id, rate, low, high]);
      }
    }
  }
  return tableCsv([["tick", "change", "ending", "rate", "low", "high"], ...rows]);
}
