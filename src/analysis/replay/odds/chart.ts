// Each ending's chance along one run. A checkpoint is drawn at the end of the tick before it, as the player counts.

import { type Chart, MUTED, pixels } from "../../../report/charts/chart.ts";
import { endingLines } from "../../../report/charts/endings.ts";
import { stroke } from "../../../report/charts/key.ts";
import { drawPlane, PLANE_TOP, slices } from "../../../report/charts/plane.ts";
import { listed, percentLabel, rateRange, sentences } from "../../../report/charts/text.ts";
import { percentsWithin } from "../../../report/digits.ts";
import { capitalised, counted } from "../../../report/layout.ts";
import * as Plot from "../../../report/plot/index.ts";
import type { Odds } from "./odds.ts";

const HEIGHT = 170;
const MAX_LINES = 6;
const MIN_PEAK = 0.02;
const START = -1;

/** `actual` is how the run ended. A slice's `item` is the tick whose end it shows. */
export function oddsChart({ checkpoints, turningPoints, forks }: Odds, actual: string, tickName: string): Chart {
  const all = Object.keys(checkpoints[0].endings);
  const peak = (id: string): number => Math.max(...checkpoints.map(({ endings }) => endings[id].rate));
  const ids = [actual, ...all.filter((id) => id !== actual && peak(id) > 0).sort((a, b) => peak(b) - peak(a))];
  const drawn = ids.slice(0, MAX_LINES).filter((id) => peak(id) >= MIN_PEAK);
  const lines = endingLines(drawn, all).map((line) => ({
    ...line,
    data: checkpoints.map(({ tick, endings }) => ({ x: tick + START, ...endings[line.id] })),
  }));
  const targets = checkpoints.map(({ tick, endings }) => ({
    name: tick === 0 ? "At the start" : `After ${tickName} ${tick + START}`,
    lines: lines.flatMap(({ id }) =>
      endings[id].rate > 0 ? `${id} ${percentsWithin(endings[id])(endings[id].rate)} (${rateRange(endings[id])})` : [],
    ),
    x: tick + START,
    item: tick + START,
  }));
  const turns = turningPoints.map(({ from, to }, index) => ({
    x1: from + START,
    x2: to + START,
    text: `${index + 1}`,
  }));

  return {
    id: "odds",
    title: "Odds",
    note: sentences(
      `Each ending's chance, from ${counted(forks, "fork")} on fresh luck at each point. The band is the 95% interval of ${actual}.`,
      ids.length > drawn.length && `Too rare to draw: ${listed(ids.slice(drawn.length))}.`,
    ),
    draw(canvas) {
      const drawing = drawPlane(canvas, {
        height: HEIGHT,
        x: { name: capitalised(tickName), domain: [START, targets[targets.length - 1].x], isWhole: true },
        y: { domain: [0, 1.12], ticks: [0, 0.5, 1], format: percentLabel },
        key: lines.map(({ id, colour, symbol }) => ({ ...stroke(id, colour), symbol })),
        marks: [
          Plot.rect(turns, { x1: "x1", x2: "x2", y1: 0, y2: 1, fill: MUTED, fillOpacity: 0.16 }),
          Plot.text(turns, {
            x: ({ x1, x2 }) => (x1 + x2) / 2,
            y: pixels(() => PLANE_TOP + 4),
            text: "text",
            fontWeight: 600,
          }),
          Plot.areaY(lines[0].data, { x: "x", y1: "low", y2: "high", fill: lines[0].colour, fillOpacity: 0.22 }),
          lines
            .toReversed()
            .map(({ id, data, colour, symbol }) => [
              Plot.line(data, { x: "x", y: "rate", stroke: colour, strokeWidth: id === actual ? 2.5 : 1.25 }),
              Plot.dot(data, { x: "x", y: "rate", r: 2, symbol, fill: colour }),
            ]),
          // A page may show this and move it, by a share of --span.
          Plot.ruleX([START], { y1: 0, y2: 1, stroke: "none", className: "playhead" }),
        ],
        targets: slices(targets),
      });
      drawing.svg.style.setProperty("--span", `${drawing.across}px`);
      return drawing;
    },
  };
}
