// Each sector's quality over the term, above or below where it began.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { SECTORS } from "../../../../src/page/nation.ts";
import { curveOf, type Point } from "../data/curves.ts";
import { type Recording, START } from "../data/recording.ts";
import { shareOf } from "../data/time.ts";
import { seriesOf } from "../data/values.ts";
import { Panel } from "../parts/panel.tsx";
import { Drawing, HEIGHT, Tracks, WIDTH } from "../parts/tracks.tsx";
import type { Moment } from "../view.ts";
import { labelOf, readerAt } from "./term.ts";

const COLUMNS = 100;
const MIN_REACH = 5;

/** All share one scale, on which a row reaches this many points either way. */
function plotsOf(recording: Recording): { reach: number; plots: JSX.Element[] } {
  const curves = SECTORS.map((id) => {
    const quality = seriesOf(recording, `quality.${id}`);
    return curveOf({ ...quality, at: (tick) => quality.at(tick) - quality.at(START) }, COLUMNS);
  });
  const reach = Math.ceil(Math.max(MIN_REACH, ...curves.flat().map(([, change]) => Math.abs(change))));
  const area = (curve: Point[], side: (a: number, b: number) => number): string => {
    const x = (tick: number): string => (WIDTH * shareOf(tick, recording.lastTick)).toFixed(1);
    const y = (change: number): string => ((HEIGHT / 2) * (1 - side(0, change) / reach)).toFixed(1);
    return `${curve.map(([tick, change]) => `${x(tick)},${y(change)}`).join(" ")} ${WIDTH},${y(0)}`;
  };
  const plots = curves.map((curve, index) => (
    <div key={index} class="track-plot">
      <Drawing>
        <line class="track-zero" x2={WIDTH} y1={HEIGHT / 2} y2={HEIGHT / 2} />
        <polygon data-tone="accent" points={area(curve, Math.max)} />
        <polygon data-tone="bad" points={area(curve, Math.min)} />
      </Drawing>
    </div>
  ));
  return { reach, plots };
}

export function Sectors(moment: Moment): JSX.Element {
  const { recording, tick } = moment;
  const { reach, plots } = useMemo(() => plotsOf(recording), [recording]);
  const read = readerAt(recording, tick);
  return (
    <Panel title="Sectors" tools={<small>Quality, and its change since the start, within ±{reach}</small>}>
      <Tracks {...moment}>
        {SECTORS.map((id, index) => (
          <div key={id} class="track nation-sector">
            <div class="track-label">
              <span title={`quality.${id}`}>{labelOf(id)}</span>
              <data value={read(`quality.${id}`)}>{read(`quality.${id}`).toFixed(0)}</data>
            </div>
            {plots[index]}
          </div>
        ))}
      </Tracks>
    </Panel>
  );
}
