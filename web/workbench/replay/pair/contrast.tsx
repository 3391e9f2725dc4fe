// Where the two sides of one run differ.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useChoice } from "../choices.ts";
import { frameAt, type Recording, START } from "../data/recording.ts";
import { type Series, seriesOf, shortName } from "../data/values.ts";
import { Panel } from "../parts/panel.tsx";
import { Tracks } from "../parts/tracks.tsx";
import { ValueTrack } from "../parts/value-track.tsx";
import type { Moment } from "../view.ts";

/** The gap between the sides over all the ticks that both have, in units of the value's whole range. */
function gapOf(recordings: readonly Recording[], name: string): number {
  let [sum, least, most] = [0, Infinity, -Infinity];
  for (let tick = START; recordings.every(({ lastTick }) => tick <= lastTick); tick++) {
    const [a, b] = recordings.map((side) => frameAt(side, tick)[name] as number);
    [sum, least, most] = [sum + Math.abs(a - b), Math.min(least, a, b), Math.max(most, a, b)];
  }
  return sum / (most - least);
}

/** The values that both record and that differ, the furthest apart first. */
function differing(recordings: readonly Recording[]): string[] {
  const isShared = (name: string): boolean => recordings.every(({ trace }) => typeof trace.start[name] === "number");
  const gaps = Object.keys(recordings[0].trace.start)
    .filter(isShared)
    .map((name) => ({ name, gap: gapOf(recordings, name) }));
  return gaps
    .filter(({ gap }) => gap > 0)
    .sort((a, b) => b.gap - a.gap)
    .map(({ name }) => name);
}

export function Contrast({ recordings, ...moment }: Moment & { recordings: readonly Recording[] }): JSX.Element | null {
  const names = useMemo(() => differing(recordings), [recordings]);
  const [wanted, setWanted] = useChoice("contrast");
  const name = names.find((one) => one === wanted) ?? names[0];
  const series = useMemo(() => {
    const ofSide = (recording: Recording, index: number): Series => {
      const { at, until } = seriesOf(recording, name);
      return { name: "AB"[index], until, at: (tick) => at(Math.min(tick, until)) };
    };
    return name === undefined ? [] : recordings.map(ofSide);
  }, [recordings, name]);
  if (name === undefined) return null;

  const tools = (
    <select
      aria-label="Value to contrast"
      value={name}
      onChange={({ currentTarget }) => setWanted(currentTarget.value)}
    >
      {names.map((one) => (
        <option key={one} value={one}>
          {shortName(one)}
        </option>
      ))}
    </select>
  );
  return (
    <Panel title="Values that differ" tools={tools}>
      <Tracks {...moment}>
        <ValueTrack label={shortName(name)} series={series} tick={moment.tick} lastTick={moment.recording.lastTick} />
      </Tracks>
    </Panel>
  );
}
