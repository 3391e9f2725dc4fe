// What the player knows of the odds without loading them.
import type { ReplayEvent } from "../../../../src/page/replay.ts";
import type { OddsChoices } from "../../draft/address.ts";
import type { Traced } from "../player/frame.tsx";
import type { Mark, Moment, View } from "../view.ts";

export interface Asking {
  asked: OddsChoices;
  onAsk(changes: OddsChoices): void;
}

export interface OddsProps extends Moment, Asking, Pick<View, "textOf"> {
  onTurns(turns: readonly ReplayEvent[]): void;
}

export const USUAL_FORKS = 500;

const TURN: Mark = { shape: "bolt", tone: "accent" };

/** The story with its turning points, each after the events of its tick. */
export function withTurns({ recording, view }: Traced, turns: readonly ReplayEvent[]): Traced {
  if (turns.length === 0) return { recording, view };
  const story = [...recording.story, ...turns].sort((a, b) => a.tick - b.tick);
  return {
    recording: { ...recording, story },
    view: { ...view, markOf: (event) => (turns.includes(event) ? TURN : view.markOf(event)) },
  };
}
