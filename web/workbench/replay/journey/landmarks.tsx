// The crossings and the boss in words, and the key to the picture.
import type { JSX } from "preact";
import { capitalised, counted, figure } from "../../../../src/page/helpers.ts";
import type { ReplayEvent } from "../../../../src/page/replay.ts";
import { countUntil } from "../data/recording.ts";
import { Glyph } from "../parts/glyph.tsx";
import type { Moment } from "../view.ts";
import { BREAKDOWN, CAMP, ifPast, markOf, type Trail } from "./trail.ts";

type Props = Moment & { trail: Trail };

function outcomeOf(event: ReplayEvent): string {
  const { type, won, chance, outcome, days, bribe, permit } = event;
  if (type === "boss") return `${won ? "Won" : "Lost"}, at ${Math.round(100 * (chance as number))}%`;
  const result = outcome === "detour" ? `${days}-day detour` : outcome === "pass" ? "Passed" : "Turned back";
  return [result, bribe && "bribe", permit && "permit"].filter(Boolean).join(", ");
}

export function Landmarks({ recording, tick, onSeek, trail }: Props): JSX.Element {
  const landmarks = [
    ...trail.crossings.map(({ name, mile, met }, index) => ({ name: `${index + 1}. ${capitalised(name)}`, mile, met })),
    { name: "The boss", mile: trail.miles, met: trail.boss },
  ];
  return (
    <ol class="journey-landmarks">
      {landmarks.map(({ name, mile, met }) => {
        const past = ifPast(met, tick);
        const mark = past && markOf(past);
        return (
          <li key={name}>
            <button type="button" disabled={!met} onClick={() => met && onSeek(met.tick)}>
              <span title={name}>{name}</span>
              <small>Mile {figure(mile)}</small>
              <small>
                {mark && <Glyph {...mark} />}
                {past ? outcomeOf(past) : tick === recording.lastTick ? "Not reached" : "Ahead"}
              </small>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

export function StopCounts({ tick, trail }: Props): JSX.Element {
  const past = trail.stops.slice(0, countUntil(trail.stops, tick));
  const breakdowns = past.filter(({ mark }) => mark === BREAKDOWN).length;
  return (
    <small class="journey-stops">
      <Glyph {...BREAKDOWN} /> {counted(breakdowns, "breakdown")}
      <Glyph {...CAMP} /> {counted(past.length - breakdowns, "camp")}
    </small>
  );
}
