// The results or an analysis, with the replay above while one is open.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { shown } from "../state/loading.ts";
import { change, replayViews, visit } from "../state/view.ts";
import { lazily } from "../widgets/lazily.tsx";
import { Panes } from "./panes.tsx";
import { Waiting } from "./waiting.tsx";

const Replay = lazily("the replay", async () => (await import("../replay/replay.tsx")).Replay);

/** These say nothing of any other run. */
const WITHIN_RUN = { at: undefined, "what-if": undefined };

let opener: Element | null = null;

function openReplay(run: number): void {
  opener = document.activeElement;
  change({ ...WITHIN_RUN, run, views: { run: { ...replayViews.peek().run, tick: undefined } } }, "push");
}

function closeReplay(): void {
  change({ ...WITHIN_RUN, run: undefined, odds: undefined, views: { run: {} } }, "push");
  requestAnimationFrame(() => (opener as HTMLElement | null)?.focus());
}

export function Stage(): JSX.Element {
  const { run } = shown.value ?? {};
  const replay = useRef<HTMLDivElement>(null);
  useEffect(() => void scrollTo(0, 0), [visit.value]);
  useEffect(() => void replay.current?.scrollIntoView(), [run]);

  if (!shown.value) return <Waiting />;
  const { loaded, seed } = shown.value;
  return (
    <>
      {run !== undefined && (
        <div ref={replay} class="stage-replay">
          <Replay
            loaded={loaded}
            seed={seed}
            run={run}
            asked={shown.value}
            onAsk={(changes) => change(changes, "push")}
            onClose={closeReplay}
          />
        </div>
      )}
      <Panes shown={shown.value} onReplay={openReplay} />
    </>
  );
}
