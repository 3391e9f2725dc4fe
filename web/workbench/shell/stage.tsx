// The results or an analysis, with the replay above while one is open.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { shown } from "../state/loading.ts";
import { restingTick } from "../state/sharing.ts";
import { change, visit } from "../state/view.ts";
import { lazily } from "./lazily.tsx";
import { Panes } from "./panes.tsx";
import { Waiting } from "./waiting.tsx";

const Replay = lazily("the replay", async () => (await import("../replay/replay.tsx")).Replay);

/** These say nothing of any other run. */
const WITHIN_RUN = { tick: undefined, at: undefined, "what-if": undefined };

let opener: Element | null = null;

function openReplay(run: number): void {
  opener = document.activeElement;
  change({ ...WITHIN_RUN, run }, "push");
}

function closeReplay(): void {
  change({ ...WITHIN_RUN, run: undefined, odds: undefined }, "push");
  requestAnimationFrame(() => (opener as HTMLElement | null)?.focus());
}

function noteTick(tick: number): void {
  restingTick.value = tick;
}

export function Stage(): JSX.Element {
  const { run, tick } = shown.value ?? {};
  const replay = useRef<HTMLDivElement>(null);
  useEffect(() => void scrollTo(0, 0), [visit.value]);
  useEffect(() => {
    restingTick.value = tick;
    replay.current?.scrollIntoView();
  }, [run, tick]);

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
            tick={tick}
            asked={shown.value}
            onAsk={(changes) => change(changes, "push")}
            onTick={noteTick}
            onClose={closeReplay}
          />
        </div>
      )}
      <Panes shown={shown.value} onReplay={openReplay} />
    </>
  );
}
