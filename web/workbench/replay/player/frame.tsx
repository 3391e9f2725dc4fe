// What one replay and a pair of them share: the heading, the keys and the focus.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { host } from "../../../../src/page/batch.ts";
import { counted } from "../../../../src/page/helpers.ts";
import { traceRun } from "../../../../src/page/replay.ts";
import type { Loaded } from "../../../../src/page/scenario.ts";
import type { Answer } from "../../hooks.ts";
import { type Recording, record } from "../data/recording.ts";
import type { View } from "../view.ts";
import { loadView } from "../views.ts";
import { onPlayerKey } from "./keys.ts";
import type { Playback } from "./use-playback.ts";
import "../replay.css";

export interface Traced {
  view: View;
  recording: Recording;
}

export async function traceWithView(loaded: Loaded, seed: string, run: number, signal: AbortSignal): Promise<Traced> {
  const [view, trace] = await Promise.all([
    loadView(loaded.document.model),
    traceRun(loaded, { run, seed, host, signal }),
  ]);
  return { view, recording: record(loaded, seed, run, trace) };
}

export function Ending({ recording: { trace, loaded } }: { recording: Recording }): JSX.Element {
  return (
    <>
      Ends in <strong>{trace.ending}</strong> after {counted(trace.frames.length, loaded.model.tickName)}
    </>
  );
}

interface FrameProps {
  label: string;
  run: number;
  seed: string;
  answer: Answer<unknown>;
  playback: Playback;
  /** It stands before the seed. */
  summary: ComponentChildren;
  /** Buttons beside Close. */
  tools?: ComponentChildren;
  onClose(): void;
  children: ComponentChildren;
}

export function ReplayFrame({
  label,
  run,
  seed,
  answer,
  playback,
  summary,
  tools,
  onClose,
  children,
}: FrameProps): JSX.Element {
  const { failure, isPending } = answer;
  const root = useRef<HTMLElement>(null);
  useEffect(() => root.current?.focus({ preventScroll: true }), [run]);
  return (
    <section
      ref={root}
      class="replay"
      aria-label={label}
      aria-busy={isPending}
      data-playing={playback.isPlaying}
      tabIndex={-1}
      onKeyDown={(event) => onPlayerKey(event, { ...playback, close: onClose })}
    >
      <div class="replay-head">
        <h2>Run {run}</h2>
        <p>
          {summary}
          {summary && " · "}
          seed {seed}
          {isPending && " · tracing…"}
        </p>
        <div class="toolbar">
          {tools}
          <button type="button" class="button quiet" onClick={onClose}>
            Close replay
          </button>
        </div>
      </div>
      {failure && !isPending && (
        <p class="notice error" role="alert">
          There is no replay: {failure}
        </p>
      )}
      {children}
    </section>
  );
}
