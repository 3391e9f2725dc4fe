// One run of a batch, traced in the page and played back.
import type { JSX } from "preact";
import type { Loaded } from "../../../src/engine/load.ts";
import { useAnswer } from "../hooks.ts";
import { Ending, ReplayFrame, traceWithView } from "./frame.tsx";
import { Player } from "./player/player.tsx";
import { usePlayback } from "./player/use-playback.ts";

export interface ReplayProps {
  loaded: Loaded;
  seed: string;
  run: number;
  /** The position to open at. The default is -1, before the first tick. */
  tick?: number;
  /** Called when the player has come to rest at a new position. */
  onTick(tick: number): void;
  onClose(): void;
}

export function Replay({ loaded, seed, run, tick, onTick, onClose }: ReplayProps): JSX.Element {
  const answer = useAnswer((signal) => traceWithView(loaded, seed, run, signal), [loaded, seed, run]);
  // After an edit the old picture stays until the new one is ready; another run's would mislead.
  const shown = answer.value?.recording.run === run ? answer.value : undefined;
  const playback = usePlayback({ ...shown, run, opening: tick, onRest: onTick });
  const summary = shown && <Ending recording={shown.recording} />;
  return (
    <ReplayFrame label="Replay" {...{ run, seed, answer, playback, summary, onClose }}>
      {shown && <Player {...shown} playback={playback} />}
    </ReplayFrame>
  );
}
