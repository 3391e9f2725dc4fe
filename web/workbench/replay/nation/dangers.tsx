// What can end a term, each value against the lines that it must not cross.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { groupBy } from "../../../../src/page/helpers.ts";
import { DANGER_LINES } from "../../../../src/page/nation.ts";
import { countUntil, type Recording, START } from "../data/recording.ts";
import { joined, type Span, spansByValue } from "../data/spans.ts";
import { parameterAt, seriesOf } from "../data/values.ts";
import { Panel } from "../parts/panel.tsx";
import { Lane, TrackHeading, Tracks } from "../parts/tracks.tsx";
import { type Limit, ValueTrack } from "../parts/value-track.tsx";
import type { Moment } from "../view.ts";
import { eventsOf, labelOf, readerAt } from "./term.ts";

const MAX_DEBT = 1000;

/** A line that its value cannot cross is not drawn. */
function limitsOf(recording: Recording, name: string): Limit[] {
  return Object.entries(DANGER_LINES[name]).flatMap(([key, title]) => {
    const at = (tick: number): number => parameterAt(recording, `dangers.${key}`, tick);
    const isReachable = (tick: number): boolean => at(tick) > 0 && at(tick) < (name === "debt" ? MAX_DEBT : 100);
    const limit: Limit = {
      name: title,
      at,
      until: recording.lastTick,
      side: key.endsWith("above") ? "above" : "below",
    };
    return [START, recording.lastTick].some(isReachable) ? [limit] : [];
  });
}

function tracksOf(recording: Recording) {
  const holds = spansByValue(recording, "hold");
  const warnings = groupBy(eventsOf(recording, "warning"), ({ danger }) => danger as string);
  return {
    values: Object.keys(DANGER_LINES).map((name) => ({
      label: labelOf(name),
      series: [seriesOf(recording, name)],
      limits: limitsOf(recording, name),
    })),
    holds: ["1", "2"].map((hold) => joined(holds.get(hold) ?? [], 0)),
    warnings: [...warnings].map(([danger, events]): [string, Span[]] => [
      danger,
      events.map(({ tick }) => ({ tick, end: tick })),
    ]),
  };
}

export function Dangers(moment: Moment): JSX.Element {
  const { recording, tick } = moment;
  const { lastTick } = recording;
  const { values, holds, warnings } = useMemo(() => tracksOf(recording), [recording]);
  const hold = readerAt(recording, tick)("hold");
  return (
    <Panel title="Dangers" tools={<small>Revolution, coup and impeachment take both of their lines</small>}>
      <Tracks {...moment}>
        {values.map((track) => (
          <ValueTrack key={track.label} {...track} tick={tick} lastTick={lastTick} />
        ))}
        <TrackHeading>Hold on power</TrackHeading>
        {holds.map((spans, index) => (
          <Lane
            key={index}
            label={index === 0 ? "shaky" : "critical"}
            tone={index === 0 ? "warn" : "bad"}
            isActive={hold === index + 1}
            count={countUntil(spans, tick - 1)}
            {...{ spans, lastTick }}
          />
        ))}
        {warnings.length > 0 && <TrackHeading>Warnings</TrackHeading>}
        {warnings.map(([label, spans]) => (
          <Lane
            key={label}
            tone="bad"
            isActive={countUntil(spans, tick) > countUntil(spans, tick - 1)}
            count={countUntil(spans, tick)}
            {...{ label, spans, lastTick }}
          />
        ))}
      </Tracks>
    </Panel>
  );
}
