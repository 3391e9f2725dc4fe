// The results and the analyses, each under a tab.

import type { ComponentChildren, FunctionComponent, JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { capitalised } from "../../../src/page/helpers.ts";
import { precisionRequest } from "../draft/address.ts";
import { ANALYSES, type Analysis, type Request } from "../draft/request.ts";
import { Results } from "../results/results.tsx";
import type { Shown } from "../state/loading.ts";
import { change, view } from "../state/view.ts";
import type { StudyProps } from "../study/study.tsx";
import { lazily } from "../widgets/lazily.tsx";
import { Tabs } from "../widgets/tabs.tsx";

const TABS = Object.fromEntries(["results", ...ANALYSES].map((id) => [id, capitalised(id)]));

const STUDIES = ANALYSES.map((id) => {
  const load = async (): Promise<FunctionComponent<StudyProps>> => (await import(`../analyses/${id}/view.tsx`)).View;
  return [id, lazily("the analysis", load)] as const;
});

/** Out of sight it carries on and keeps its answer, but hears of no change until it is shown again. */
function Pane({ isShown, children }: { isShown: boolean; children: ComponentChildren }): JSX.Element {
  const last = useRef<ComponentChildren>(null);
  if (isShown) last.current = children;
  return <div hidden={!isShown}>{last.current}</div>;
}

export function Panes({ shown, onReplay }: { shown: Shown; onReplay(run: number): void }): JSX.Element {
  const { loaded, runs, cap, seed, analysis, request = {}, visit } = shown;
  const tab = analysis ?? "results";
  const requests = useMemo(() => new Map<string, Request>(), [visit]).set(tab, request);
  function choose(id: string): void {
    // Another scenario may be on its way, of which this one's requests cannot be asked.
    const earlier = view.peek().visit === visit ? requests.get(id) : undefined;
    change({ analysis: id === "results" ? undefined : (id as Analysis), request: earlier }, "push");
  }
  const onAsk: StudyProps["onAsk"] = (changes, history = "push") => {
    const now = view.peek();
    if (now.analysis === analysis && now.visit === visit) change({ request: { ...now.request, ...changes } }, history);
  };
  return (
    <>
      <div class="stage-tabs">
        <Tabs label="Analyses" names={TABS} chosen={tab} controls="stage-body" onChoose={choose} />
      </div>
      <div id="stage-body" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <Pane isShown={!analysis}>
          <Results loaded={loaded} runs={cap} precision={precisionRequest(shown)} seed={seed} onReplay={onReplay} />
        </Pane>
        {STUDIES.map(([id, Study]) => (
          <Pane key={`${id} ${visit}`} isShown={analysis === id}>
            <Study {...{ loaded, runs, seed, request, onAsk }} />
          </Pane>
        ))}
      </div>
    </>
  );
}
