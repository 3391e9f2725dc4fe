// The journey's own tracks: the kind of each day, and its weather.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { countUntil, frameAt, START } from "../data/recording.ts";
import { type Span, spansByValue } from "../data/spans.ts";
import { Lane, TrackHeading } from "../parts/tracks.tsx";
import type { Moment, Tone } from "../view.ts";
import { journeyOf } from "./trail.ts";

const DAY_KINDS: [kind: string, label: string, tone: Tone][] = [
  ["travel", "full travel", "good"],
  ["partial", "partial", "warn"],
  ["non_travel", "no travel", "bad"],
];
const NEVER: Span[] = [];

export function DayTracks({ recording, tick }: Moment): JSX.Element {
  const columns = useMemo(
    () => ({ kind: spansByValue(recording, "kind"), weather: spansByValue(recording, "weather") }),
    [recording],
  );
  const lane = (column: keyof typeof columns, value: string, label: string, tone: Tone): JSX.Element => {
    const spans = columns[column].get(value) ?? NEVER;
    const isActive = tick > START && frameAt(recording, tick)[column] === value;
    const count = countUntil(spans, tick - 1);
    return <Lane key={value} {...{ label, spans, tone, isActive, count }} lastTick={recording.lastTick} />;
  };
  const weathers = Object.keys(journeyOf(recording).weather).filter((id) => columns.weather.has(id));
  return (
    <>
      <TrackHeading>Days</TrackHeading>
      {DAY_KINDS.map(([kind, label, tone]) => lane("kind", kind, label, tone))}
      {weathers.length > 0 && <TrackHeading>Weather</TrackHeading>}
      {weathers.map((id) => lane("weather", id, id.replaceAll("_", " "), "neutral"))}
    </>
  );
}
