import type { JSX } from "preact";
import { countUntil } from "../data/recording.ts";
import type { Moment } from "../view.ts";

/** Buttons that go to the event before the position, and to the one after it. */
export function Stepper(props: Moment & { noun: string; events: readonly { tick: number }[] }): JSX.Element {
  const { noun, events, tick, onSeek } = props;
  const button = (side: string, sign: string, event?: { tick: number }): JSX.Element => (
    // Not `disabled`, which would drop the focus, and the player's keys with it.
    <button
      type="button"
      class="button quiet"
      aria-label={`${side} ${noun}`}
      title={`${side} ${noun}`}
      aria-disabled={!event}
      onClick={() => event && onSeek(event.tick)}
    >
      {sign}
    </button>
  );
  return (
    <span class="nation-stepper">
      {button("Previous", "‹", events[countUntil(events, tick - 1) - 1])}
      {button("Next", "›", events[countUntil(events, tick)])}
    </span>
  );
}
