// One input against the output, run by run.

import { ACCENT, type Chart } from "../../report/charts/chart.ts";
import { stroke } from "../../report/charts/key.ts";
import { drawPlane, levelsAround } from "../../report/charts/plane.ts";
import { percentLabel, sentences } from "../../report/charts/text.ts";
import { figuresAmong, percent } from "../../report/digits.ts";
import { counted } from "../../report/layout.ts";
import * as Plot from "../../report/plot/index.ts";
import { meanInterval } from "../../stats/mean.ts";
import { Moments } from "../../stats/moments.ts";

export interface ScatterSubject {
  path: string;
  metric: string;
  input: Float64Array;
  output: Float64Array;
}

const HEIGHT = 150;
const MAX_GROUPS = 8;
const FEWEST_IN_GROUP = 10;
/** Runs that are all 0 or 1 would lie on two lines, so they are spread this far inward. */
const SPREAD = 0.1;
const GOLDEN_RATIO = 0.618034;

/** The runs in order of their input, in groups of equal size. Equal inputs stay together. */
function groupsOf({ input, output }: ScatterSubject) {
  const order = [...input.keys()].sort((a, b) => input[a] - input[b]);
  const size = Math.max(FEWEST_IN_GROUP, Math.ceil(order.length / MAX_GROUPS));
  const groups: number[][] = [[]];
  for (const [place, run] of order.entries()) {
    const isFull = groups[groups.length - 1].length >= size && order.length - place >= size / 2;
    if (isFull && input[run] > input[order[place - 1]]) groups.push([]);
    groups[groups.length - 1].push(run);
  }
  return groups.map((runs) => {
    const [xs, ys] = [input, output].map((all) => new Moments().addAll(Float64Array.from(runs, (run) => all[run])));
    return { from: xs.min, to: xs.max, x: xs.mean, y: ys.mean, n: ys.n, ...meanInterval(ys, true) };
  });
}

export function scatterChart(subject: ScatterSubject): Chart {
  const { path, metric, input, output } = subject;
  const isYesOrNo = output.every((value) => value === 0 || value === 1);
  const [noun, format] = isYesOrNo ? ["rate", percent] : ["mean", figuresAmong([...output])];
  return {
    id: `scatter-${path}`,
    title: path,
    note: sentences(`A dot for each of ${counted(input.length, "run")}.`, isYesOrNo && "Yes is above, no below."),
    draw(canvas) {
      const groups = groupsOf(subject);
      const position = figuresAmong([...input]);
      const dots = Array.from(output, (y, run) => {
        const spread = SPREAD * ((run * GOLDEN_RATIO) % 1);
        return [input[run], isYesOrNo ? Math.abs(y - spread) : y];
      });
      return drawPlane(canvas, {
        height: HEIGHT,
        x: { name: path, domain: [groups[0].from, groups[groups.length - 1].to] },
        y: isYesOrNo ? { domain: [0, 1], ticks: [0, 0.5, 1], format: percentLabel } : levelsAround([...output]),
        key: [stroke(`${noun} of ${metric}`, "currentColor")],
        marks: [
          Plot.dot(dots, { x: ([x]) => x, y: ([, y]) => y, r: 1.7, fill: ACCENT, fillOpacity: 0.35 }),
          Plot.line(groups, { x: "x", y: "y", strokeWidth: 2 }),
          Plot.dot(groups, { x: "x", y: "y", r: 2.5, fill: "currentColor" }),
        ],
        targets: groups.map(({ from, to, y, n, low, high }) => ({
          name: `${path} from ${position(from)} to ${position(to)}`,
          lines: [
            `${noun} ${format(y)} in ${counted(n, "run")}`,
            ...(isYesOrNo ? [] : [`95% interval ${format(low)} to ${format(high)}`]),
          ],
          from,
          to,
        })),
      });
    },
  };
}
