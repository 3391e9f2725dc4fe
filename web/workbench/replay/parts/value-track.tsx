// A chart of values over time, as a row of Tracks.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Format, figure, figuresTo, groupBy } from "../../../../src/page/helpers.ts";
import { nameIn } from "../../../../src/page/replay.ts";
import { grouped } from "../../../../src/page/scenario.ts";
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

interface Curves {
  lines: Point[][];
  /** Round the band, where there is one. */
  outline: Point[];
  edges: Point[][];
  extent: [low: number, high: number];
  /** With the digits that show a tenth of the chart's height. */
  format: Format;
}

function curvesOf(series: readonly Series[], limits: readonly Limit[] = []): Curves {
  const band = series.length > DASHES.length ? bandOf(series) : undefined;
  const lines = band ? [band.mean] : series.map((one) => curveOf(one));
  const outline = band ? [...band.high, ...band.low.toReversed()] : [];
  const edges = limits.map((limit) => curveOf(limit));
  const [low, high] = extentOf([...lines, ...edges, outline]);
  const of = series[0]?.of;
  const digits: Format = of ? (value) => `${nameIn(of, Math.round(value))}` : figuresTo(Math.abs(high - low) / 10);
  // A value is unknown past the point where a long run's changes were cut.
  const format: Format = (value) => (Number.isNaN(value) ? "–" : digits(value));
  return { lines, outline, edges, extent: [low, high], format };
}

export function ValueTrack({ label, series, limits, tick, lastTick }: ValueTrackProps): JSX.Element {
  const curves = useMemo(() => curvesOf(series, limits), [series, limits]);
  const plot = useMemo(() => <Plot {...{ curves, series, limits, lastTick }} />, [curves, lastTick]);
  const { format } = curves;
  const isAlone = series.length === 1;
  return (
    <div class="track track-value">
      <div class="track-label">
        <span title={label}>{label}</span>
        {isAlone && <data value={series[0].at(tick)}>{format(series[0].at(tick))}</data>}
        {series.length > DASHES.length && <small>{grouped(series.length)} values</small>}
      </div>
      {plot}
      {!isAlone && <Legend series={series} tick={tick} format={format} />}
      {limits && (
        <p class="track-limits">
          {limits.map(({ name, side, at }) => `${name} ${side} ${figure(at(tick))}`).join(" · ")}
        </p>
      )}
    </div>
  );
}

type PlotProps = Pick<ValueTrackProps, "series" | "limits" | "lastTick"> & { curves: Curves };

function Plot({ curves, series, limits = [], lastTick }: PlotProps): JSX.Element {
  const { lines, outline, edges, extent, format } = curves;
  const [low, high] = extent;
  const isBand = outline.length > 0;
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
        {isBand && <polygon points={points(outline)} />}
        {lines.map((line, index) => (
          <polyline
            key={index}
            points={points(line)}
            style={lineStyle(index, isBand ? undefined : series[index].colour)}
          />
        ))}
      </Drawing>
      <div class="track-scale">
        {high >= low && <span>{format(high)}</span>}
        {high > low && <span>{format(low)}</span>}
      </div>
    </div>
  );
}

function Legend({ series, tick, format }: Pick<ValueTrackProps, "series" | "tick"> & { format: Format }): JSX.Element {
  const entry = (name: string, index: number, value: number, colour?: number): JSX.Element => (
    <li key={index}>
      <svg viewBox="0 0 22 4" aria-hidden="true">
        <path d="M0 2h22" style={lineStyle(index, colour)} />
      </svg>
      {name} <data value={value}>{format(value)}</data>
    </li>
  );
  if (series.length <= DASHES.length)
    return (
      <ul class="track-legend">
        {series.map(({ name, title = name, at, colour }, index) => entry(title, index, at(tick), colour))}
      </ul>
    );

  if (series[0].of)
    return (
      <ul class="track-legend">
        {[
          ...groupBy(
            series.filter(({ at }) => !Number.isNaN(at(tick))),
            ({ at }) => format(at(tick)),
          ),
        ].map(([name, holders]) => (
          <li key={name}>
            {name} <data value={holders.length}>×{grouped(holders.length)}</data>
          </li>
        ))}
      </ul>
    );

  const { low, mean, high } = spreadAt(series, tick);
  return (
    <ul class="track-legend">
      {entry("mean", 0, mean)}
      <li>
        <i class="track-band" /> range <data value={low}>{format(low)}</data> to{" "}
        <data value={high}>{format(high)}</data>
      </li>
    </ul>
  );
}
