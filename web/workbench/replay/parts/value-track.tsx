// A chart of values over time, as a row of Tracks.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { figure } from "../../../../src/report/layout.ts";
import { grouped } from "../../../../src/scenario/limits.ts";
import { bandOf, curveOf, extentOf, type Point, spreadAt } from "../data/curves.ts";
import { shareOf } from "../data/time.ts";
import type { Series } from "../data/values.ts";
import { Drawing, HEIGHT, WIDTH } from "./tracks.tsx";
import "./value-track.css";

/** A line that a value should not cross, and the side on which the trouble lies. */
export interface Limit extends Series {
  side: "above" | "below";
}

export interface ValueTrackProps {
  label: string;
  /** They share a scale. The array must keep its identity from tick to tick. */
  series: readonly Series[];
  /** It must keep its identity too. */
  limits?: readonly Limit[];
  tick: number;
  lastTick: number;
}

/** Each line has a dash of its own as well as a colour. More series than this are drawn as a band about their mean. */
const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "4 5", "14 4", "1 5", "9 3 2 3 2 3"];

const lineStyle = (index: number, colour = index + 1): Record<string, string> => ({
  stroke: `var(--series-${colour})`,
  strokeDasharray: DASHES[index],
});

/** A value is unknown past the point where a long run's changes were cut. */
function reading(value: number): string {
  return Number.isNaN(value) ? "–" : figure(value);
}

export function ValueTrack({ label, series, limits, tick, lastTick }: ValueTrackProps): JSX.Element {
  const plot = useMemo(() => <Plot {...{ series, limits, lastTick }} />, [series, limits, lastTick]);
  const isAlone = series.length === 1;
  return (
    <div class="track track-value">
      <div class="track-label">
        <span title={label}>{label}</span>
        {isAlone && <data value={series[0].at(tick)}>{reading(series[0].at(tick))}</data>}
        {series.length > DASHES.length && <small>{grouped(series.length)} values</small>}
      </div>
      {plot}
      {!isAlone && <Legend series={series} tick={tick} />}
      {limits && (
        <p class="track-limits">
          {limits.map(({ name, side, at }) => `${name} ${side} ${figure(at(tick))}`).join(" · ")}
        </p>
      )}
    </div>
  );
}

function Plot({ series, limits = [], lastTick }: Pick<ValueTrackProps, "series" | "limits" | "lastTick">): JSX.Element {
  const band = series.length > DASHES.length ? bandOf(series) : undefined;
  const lines = band ? [band.mean] : series.map((one) => curveOf(one));
  const outline = band ? [...band.high, ...band.low.toReversed()] : [];
  const edges = limits.map((limit) => curveOf(limit));
  const [low, high] = extentOf([...lines, ...edges, outline]);
  const y = (value: number): number => HEIGHT * (high === low ? 0.5 : (high - value) / (high - low));
  const points = (curve: Point[]): string =>
    curve.map(([tick, value]) => `${(WIDTH * shareOf(tick, lastTick)).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
  return (
    <div class="track-plot">
      <Drawing>
        {low < 0 && high > 0 && <line class="track-zero" x2={WIDTH} y1={y(0)} y2={y(0)} />}
        {limits.map(({ name, side }, index) => {
          const far = side === "above" ? 0 : HEIGHT;
          return (
            <g key={name} class="track-limit">
              <polygon points={`0,${far} ${points(edges[index])} ${WIDTH},${far}`} />
              <polyline points={points(edges[index])} />
            </g>
          );
        })}
        {band && <polygon points={points(outline)} />}
        {lines.map((line, index) => (
          <polyline
            key={index}
            points={points(line)}
            style={lineStyle(index, band ? undefined : series[index].colour)}
          />
        ))}
      </Drawing>
      <div class="track-scale">
        {high >= low && <span>{figure(high)}</span>}
        {high > low && <span>{figure(low)}</span>}
      </div>
    </div>
  );
}

function Legend({ series, tick }: Pick<ValueTrackProps, "series" | "tick">): JSX.Element {
  const entry = (name: string, index: number, value: number, colour?: number): JSX.Element => (
    <li key={index}>
      <svg viewBox="0 0 22 4" aria-hidden="true">
        <path d="M0 2h22" style={lineStyle(index, colour)} />
      </svg>
      {name} <data value={value}>{reading(value)}</data>
    </li>
  );
  if (series.length <= DASHES.length)
    return (
      <ul class="track-legend">
        {series.map(({ name, title = name, at, colour }, index) => entry(title, index, at(tick), colour))}
      </ul>
    );

  const { low, mean, high } = spreadAt(series, tick);
  return (
    <ul class="track-legend">
      {entry("mean", 0, mean)}
      <li>
        <i class="track-band" /> range <data value={low}>{reading(low)}</data> to{" "}
        <data value={high}>{reading(high)}</data>
      </li>
    </ul>
  );
}
