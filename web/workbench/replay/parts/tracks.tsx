// Rows over one time axis, with a playhead. Clicking or dragging along any of them moves it.
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { capitalised } from "../../../../src/page/helpers.ts";
import { grouped } from "../../../../src/page/scenario.ts";
import { Breakable } from "../../breakable.tsx";
import { joined, type Span } from "../data/spans.ts";
import { asPercent, roundSteps, shareOf, tickAtShare } from "../data/time.ts";
import type { Moment, Tone } from "../view.ts";
import "./tracks.css";

/** The units of a track's drawing, which is stretched to fit. */
export const WIDTH = 1000;
export const HEIGHT = 100;
const AXIS_STEPS = 8;

export function Tracks({ recording, tick, onSeek, children }: Moment & { children: ComponentChildren }): JSX.Element {
  const { lastTick, loaded } = recording;
  const seek = (event: MouseEvent): void => {
    const plot = (event.target as Element).closest(".track-plot")?.getBoundingClientRect();
    if (plot) onSeek(tickAtShare((event.clientX - plot.left) / plot.width, lastTick));
  };
  return (
    <div
      class="tracks"
      style={{ "--now": asPercent(shareOf(tick, lastTick)) }}
      onPointerUp={(event) => event.button === 0 && seek(event)}
      onPointerMove={(event) => event.buttons === 1 && event.pointerType === "mouse" && seek(event)}
    >
      {children}
      <div class="track track-axis" aria-hidden="true">
        <span>{capitalised(loaded.model.tickName)}</span>
        <div>
          {roundSteps(lastTick, AXIS_STEPS).map((step) => (
            <span key={step} style={{ left: asPercent(shareOf(step, lastTick)) }}>
              {grouped(step)}
            </span>
          ))}
        </div>
      </div>
    </div>
  );
}

export function TrackHeading({ children }: { children: ComponentChildren }): JSX.Element {
  return <h4 class="track-heading">{children}</h4>;
}

export interface LaneProps {
  label: string;
  /** Where it happens, if not everywhere. */
  scope?: string;
  spans: readonly Span[];
  lastTick: number;
  tone: Tone;
  /** Whether it holds at the current tick. */
  isActive: boolean;
  /** A count so far. */
  count: number;
}

/** A track that is either on or off. Its label says what it is, so its colour need not. */
export function Lane({ label, scope, spans, lastTick, tone, isActive, count }: LaneProps): JSX.Element {
  const path = useMemo(() => {
    const x = (tick: number): string => (WIDTH * shareOf(Math.min(tick, lastTick), lastTick)).toFixed(1);
    return joined(spans, lastTick / WIDTH)
      .map(({ tick, end }) => `M${x(tick)} 0H${x(end)}V${HEIGHT}H${x(tick)}z`)
      .join("");
  }, [spans, lastTick]);
  return (
    <div class="track track-lane" data-active={isActive}>
      <div class="track-label">
        <span title={[scope, label].join(" ").trim()}>
          {scope && <small>{scope} </small>}
          <Breakable text={label} separator="_" />
        </span>
        {isActive && <span class="visually-hidden">now</span>}
        <data value={count}>{grouped(count)}</data>
      </div>
      <div class="track-plot" data-tone={tone}>
        <Drawing>
          <path d={path} />
        </Drawing>
      </div>
    </div>
  );
}

export function Drawing({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
      {children}
    </svg>
  );
}
