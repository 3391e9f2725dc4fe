// When the most fought-over regions saw battle, as lanes of the timeline.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { groupBy } from "../../../../src/page/helpers.ts";
import { countUntil } from "../data/recording.ts";
import { Lane, TrackHeading } from "../parts/tracks.tsx";
import { ofType } from "./events.ts";
import type { War } from "./situation.ts";

const MAX_LANES = 6;

export function BattleLanes({ war: { recording, regions }, tick }: { war: War; tick: number }): JSX.Element {
  const lanes = useMemo(() => {
    const byRegion = groupBy(ofType(recording.story, "battle"), ({ region }) => region);
    return [...byRegion]
      .map(([region, battles]) => ({
        region,
        battles,
        spans: battles.map((one) => ({ tick: one.tick - 1, end: one.tick })),
      }))
      .sort((a, b) => b.battles.length - a.battles.length);
  }, [recording]);
  const share = lanes.length > MAX_LANES ? `, in the worst ${MAX_LANES} of ${lanes.length} regions` : "";
  return (
    <>
      <TrackHeading>{lanes.length > 0 ? `Ticks of battle${share}` : "No battle is fought"}</TrackHeading>
      {lanes.slice(0, MAX_LANES).map(({ region, battles, spans }) => (
        <Lane
          key={region}
          label={regions.get(region)?.name ?? region}
          spans={spans}
          lastTick={recording.lastTick}
          tone="bad"
          isActive={countUntil(battles, tick) > countUntil(battles, tick - 1)}
          count={countUntil(battles, tick)}
        />
      ))}
    </>
  );
}
