import type { JSX } from "preact";
import type { Odds } from "../../../../src/analysis/replay/page.ts";
import { causeTexts, moveText, NO_MOVE, NO_TURN, ticksOf } from "../../../../src/analysis/replay/page.ts";
import { capitalised, percentsWithin } from "../../../../src/page/helpers.ts";

interface TurningPointsProps {
  odds: Odds;
  /** What the log says of the event at this place in the replay. */
  tell(event: number): string;
  tickName: string;
  onSeek(tick: number): void;
}

/** Numbered as they are in the chart. */
export function TurningPoints({ odds: { turningPoints }, tell, tickName, onSeek }: TurningPointsProps): JSX.Element {
  if (turningPoints.length === 0) return <p class="results-note">{NO_TURN}</p>;
  return (
    <ol class="odds-turns" aria-label="Turning points">
      {turningPoints.map(({ from, to, ending, a, b, low, high, changes, events }) => (
        <li key={from}>
          <button type="button" class="replay-link" onClick={() => onSeek(to - 1)}>
            {capitalised(ticksOf({ from, to }, tickName))}
          </button>{" "}
          {ending} <strong>{[a, b].map(percentsWithin({ low, high })).join(" → ")}</strong>
          <ul>
            {changes.map((change) => (
              <li key={change.name}>
                {moveText(change)} <span class="muted">{causeTexts(change).join("; ")}</span>
              </li>
            ))}
            {events.map((event) => (
              <li key={event}>{tell(event)}</li>
            ))}
            {changes.length + events.length === 0 && <li>{NO_MOVE}</li>}
          </ul>
        </li>
      ))}
    </ol>
  );
}
