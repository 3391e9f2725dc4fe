// The results or an analysis, with the replay above while one is open.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Results } from "../results/results.tsx";
import { shown } from "../state/loading.ts";
import { restingTick } from "../state/sharing.ts";
import { change, visit } from "../state/view.ts";
import { lazily } from "./lazily.tsx";
import { Tabs } from "./tabs.tsx";
import { Waiting } from "./waiting.tsx";

const Replay = lazily("the replay", async () => (await import("../replay/replay.tsx")).Replay);
const Analyses = lazily("the analyses", async () => (await import("../analyses/analyses.tsx")).Analyses);

const TABS = { results: "Results", sensitivity: "Sensitivity", compare: "Compare", sweep: "Sweep", tune: "Tune" };

function chooseTab(id: keyof typeof TABS): void {
  change({ analysis: id === "results" ? undefined : id }, "push");
}

let opener: Element | null = null;

function openReplay(run: number): void {
  opener = document.activeElement;
  change({ run, tick: undefined }, "push");
}

function closeReplay(): void {
  change({ run: undefined, tick: undefined }, "push");
  requestAnimationFrame(() => (opener as HTMLElement | null)?.focus());
}

function noteTick(tick: number): void {
  restingTick.value = tick;
}

export function Stage(): JSX.Element {
  const { run, tick } = shown.value ?? {};
  const replay = useRef<HTMLDivElement>(null);
  // An analysis carries on, and keeps its answer, behind another tab.
  const analysedVisit = useRef(0);
  useEffect(() => void scrollTo(0, 0), [visit.value]);
  useEffect(() => {
    restingTick.value = tick;
    replay.current?.scrollIntoView();
  }, [run, tick]);

  if (!shown.value) return <Waiting />;
  const { loaded, cap, precision, seed, analysis } = shown.value;
  const tab = analysis ?? "results";
  if (analysis) analysedVisit.current = shown.value.visit;
  return (
    <>
      {run !== undefined && (
        <div ref={replay} class="stage-replay">
          <Replay loaded={loaded} seed={seed} run={run} tick={tick} onTick={noteTick} onClose={closeReplay} />
        </div>
      )}
      <div class="stage-tabs">
        <Tabs label="Ways to look" names={TABS} chosen={tab} controls="stage-body" onChoose={chooseTab} />
      </div>
      <div id="stage-body" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <div hidden={analysis !== undefined}>
          <Results loaded={loaded} runs={cap} precision={precision} seed={seed} onReplay={openReplay} />
        </div>
        {analysedVisit.current === shown.value.visit && <Analyses key={shown.value.visit} {...shown.value} />}
      </div>
    </>
  );
}
