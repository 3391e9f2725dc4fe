// For each player, what each policy earns and what each option is worth.

import { barMarks } from "../../report/charts/bars.ts";
import { ACCENT, type Canvas, type Chart, type Drawing, FALLING, MUTED, PINNED } from "../../report/charts/chart.ts";
import { type KeyEntry, swatch } from "../../report/charts/key.ts";
import { type Column, drawRows, type Row } from "../../report/charts/rows.ts";
import { OPEN_EDGE, sentences, signed, tickLabel } from "../../report/charts/text.ts";
import { percent } from "../../report/digits.ts";
import * as Plot from "../../report/plot/index.ts";
import { grouped } from "../../scenario/limits.ts";
import { type Estimate, estimateOf, isOpen } from "../../stats/intervals.ts";
import { rough, rungName, VERDICTS } from "./findings.ts";
import type { Ladder, OptionVerdict, PlayerResult } from "./result.ts";
import { rankedOptions } from "./summary.ts";

interface BarRow extends Row {
  found?: Estimate;
  colour: string;
}

const COLOURS: Partial<Record<OptionVerdict, string>> = { always: ACCENT, needed: ACCENT, harmful: FALLING };

function rangeText(found: Estimate | undefined, format: (value: number) => string): string {
  return !found || found.low === found.high ? "" : `${format(found.low)} to ${format(found.high)}`;
}

function stated(found: Estimate, format: (value: number) => string): string {
  const range = rangeText(found, format);
  return format(found.value) + (range && ` (95% interval ${range})`);
}

const openNote = (rows: BarRow[]): string | false => rows.some(({ found }) => found && isOpen(found)) && OPEN_EDGE;

function drawBars(canvas: Canvas, rows: BarRow[], columns: Column[], key: KeyEntry[]): Drawing {
  const ends = rows.flatMap(({ found }) => (found ? [found.value, found.low, found.high] : [])).filter(Number.isFinite);
  const room = openNote(rows) ? 1.2 : 1;
  const least = room * Math.min(0, ...ends);
  const most = room * Math.max(0, ...ends) || (least < 0 ? 0 : 1);
  const within = (found: Estimate): Estimate => ({
    ...found,
    low: Math.max(least, found.low),
    high: Math.min(most, found.high),
  });
  return drawRows(canvas, {
    ...{ rows, columns, least, most, key },
    isCompared: true,
    tickFormat: tickLabel,
    marks: (placed) => [
      barMarks(placed.flatMap(({ found, colour, y }) => (found ? { ...within(found), colour, y, reach: 7 } : []))),
      Plot.ruleX(placed, { x: 0, y1: ({ y }) => y - 9, y2: ({ y }) => y + 9, stroke: MUTED }),
    ],
  });
}

export function policiesChart({ policies }: Ladder, { player, strongest }: PlayerResult): Chart {
  const rows = policies
    .filter((rung) => rung.player === player)
    .map((rung): BarRow => {
      const found = estimateOf(rung.goal, rung.low, rung.high);
      const gain = estimateOf(rung.gain.difference, rung.gain.low, rung.gain.high);
      return {
        name: rungName(rung),
        lines: [
          found ? `goal ${stated(found, rough)}` : "no run had a goal",
          ...(gain ? [`${stated(gain, signed)} over the rung before`] : []),
        ],
        cells: [
          { text: found ? rough(found.value) : "–", below: rangeText(found, rough), isStrong: true },
          {
            text: gain ? signed(gain.value) : "",
            below: rangeText(gain, signed),
            isStrong: !!gain && gain.low * gain.high > 0,
          },
        ],
        found,
        colour: rungName(rung) === rungName(strongest) ? ACCENT : PINNED,
      };
    });
  const columns = [{ heading: "Goal" }, { heading: "Step up", isOptional: true }];
  return {
    id: `${player}-policies`,
    title: `What each policy earns for ${player}`,
    note: sentences(
      "The mean goal against the others' own policies, with its 95% interval. A step up is over the rung before, on the same luck.",
      openNote(rows),
    ),
    draw: (canvas) => drawBars(canvas, rows, columns, [swatch("the strongest", ACCENT)]),
  };
}

export function optionsChart(
  result: Ladder,
  { player, strongest }: PlayerResult,
  most: number,
): Chart & { count: number } {
  const ranked = rankedOptions(result, player);
  const rows = ranked.slice(0, most).map(({ id, share, loss, low, high, verdict }): BarRow => {
    const found = estimateOf(loss, low, high);
    const isTold = !found || ["never", "rare", "no choice"].includes(verdict);
    return {
      name: id,
      lines: [
        `${percent(share)} of its choice`,
        ...(found ? [`loss without it ${stated(found, rough)}`] : []),
        VERDICTS[verdict],
      ],
      cells: [
        { text: percent(share) },
        {
          text: found ? rough(found.value) : "–",
          below: isTold ? verdict : rangeText(found, rough),
          isStrong: verdict in COLOURS,
        },
      ],
      found,
      colour: COLOURS[verdict] ?? PINNED,
    };
  });
  const columns = [{ heading: "Share", isOptional: true }, { heading: "Loss without" }];
  const key = [swatch("needed", ACCENT), swatch("harmful", FALLING), swatch("within noise", PINNED)];
  return {
    id: `${player}-options`,
    title: `What each option is worth to ${player}`,
    count: ranked.length,
    note: sentences(
      rows.length === 0
        ? "It has none of these options."
        : `The goal that ${rungName(strongest)} loses without each, with its 95% interval.`,
      ranked.length > most && `The first ${most} of ${grouped(ranked.length)}.`,
      openNote(rows),
    ),
    draw: rows.length > 0 ? (canvas) => drawBars(canvas, rows, columns, key) : undefined,
  };
}
