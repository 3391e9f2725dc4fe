// One run of a batch, traced in the page and played back.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Loaded } from "../../../src/engine/load.ts";
import { traceRun } from "../../../src/engine/replay.ts";
import { counted } from "../../../src/report/layout.ts";
import { useAnswer } from "../hooks.ts";
import { record } from "./data/recording.ts";
import { onPlayerKey } from "./player/keys.ts";
import { Player } from "./player/player.tsx";
import { usePlayback } from "./player/use-playback.ts";
import { loadView } from "./views.ts";
import "./replay.css";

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
  const { value, failure, isPending } = useAnswer(
    async (signal) => {
      const [view, trace] = await Promise.all([
        loadView(loaded.document.model),
        traceRun(loaded, { run, seed, signal }),
      ]);
      return { view, recording: record(loaded, seed, run, trace) };
    },
    [loaded, seed, run],
  );
  // After an edit the old picture stays until the new one is ready; another run's would mislead.
  const shown = value?.recording.run === run ? value : undefined;
  const playback = usePlayback({ ...shown, run, opening: tick, onRest: onTick });

  const root = useRef<HTMLElement>(null);
  useEffect(() => root.current?.focus({ preventScroll: true }), [run]);

  return (
    <section
      ref={root}
      class="replay"
      aria-label="Replay"
      aria-busy={isPending}
      data-playing={playback.isPlaying}
      tabIndex={-1}
      onKeyDown={(event) => onPlayerKey(event, { ...playback, close: onClose })}
    >
      <div class="replay-head">
        <h2>Run {run}</h2>
        <p>
          {shown && (
            <>
              Ends in <strong>{shown.recording.trace.ending}</strong> after{" "}
              {counted(shown.recording.trace.frames.length, shown.recording.loaded.model.tickName)} ·{" "}
            </>
          )}
          seed {seed}
          {isPending && " · tracing…"}
        </p>
        <button type="button" class="button quiet" onClick={onClose}>
          Close replay
        </button>
      </div>
      {failure && !isPending && (
        <p class="notice error" role="alert">
          There is no replay: {failure}
        </p>
      )}
      {shown && <Player {...shown} playback={playback} />}
    </section>
  );
}
