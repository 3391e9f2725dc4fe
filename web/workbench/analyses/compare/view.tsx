// Two scenarios on the same luck.

import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Compared } from "../../../../src/analysis/compare/command.ts";
import { compare } from "../../../../src/analysis/compare/command.ts";
import type { Comparison } from "../../../../src/analysis/compare/page.ts";
import {
  comparisonCsv,
  comparisonNotices,
  comparisonSize,
  endingChangesChart,
  flipsChart,
  metricChangesChart,
  SAME_SCENARIO,
} from "../../../../src/analysis/compare/page.ts";
import type { Target } from "../../../../src/page/charts.ts";
import { changesBetween } from "../../../../src/page/helpers.ts";
import type { Loaded } from "../../../../src/page/scenario.ts";
import type { ReplayView } from "../../draft/address.ts";
import { isSameDraft } from "../../draft/draft.ts";
import { optionsIn } from "../../draft/request.ts";
import { ask } from "../../results/ask.ts";
import { useShowAll } from "../../results/cards.tsx";
import { Figure } from "../../results/chart-card.tsx";
import type { Origin } from "../../results/exports.ts";
import { ChangeList } from "../../results/pin.tsx";
import { OpenReplay, RunList } from "../../results/run-list.tsx";
import { useWork } from "../../results/work.ts";
import { change, draft, replayViews } from "../../state/view.ts";
import { type Report, Study, type StudyProps, studyOrigin, useSuggestion } from "../../study/study.tsx";
import { drawnKnobsIn, nudged } from "../../study/suggestions.ts";
import { lazily } from "../../widgets/lazily.tsx";
import { CURRENT, loadNamed, UNEDITED, unedited } from "../sides.ts";
import type { Asked } from "./form.tsx";
import { CompareForm } from "./form.tsx";

const Pair = lazily("the replay", async () => (await import("../../replay/pair/pair.tsx")).Pair);

const [FIRST_ROWS, MAX_ROWS] = [10, 200];

/** The edits made so far, or else a small move of the first slider. */
async function firstRequest(loaded: Loaded): Promise<Asked> {
  if (!isSameDraft(draft.peek(), unedited(draft.peek()))) return { a: UNEDITED };
  const [knob] = await drawnKnobsIn(loaded);
  return knob ? { change: [`${knob.text}=${nudged(knob)}`] } : { a: CURRENT };
}

export function View(props: StudyProps<Asked>): JSX.Element {
  const { loaded, runs, seed } = props;
  const { pair, ...request } = props.request;
  const isBlank = !request.a && !request.b && !request.change;
  useSuggestion(props, isBlank, () => firstRequest(loaded));
  const work = useWork<Compared>(
    isBlank
      ? undefined
      : async ({ signal, onProgress }) => {
          const { a = CURRENT, b = CURRENT } = request;
          const sides = await Promise.all([a, b].map((name) => loadNamed(name, loaded, draft.peek())));
          return ask(compare, sides, { runs, seed, ...optionsIn(request, compare.fields) }, { signal, onProgress });
        },
    [loaded, runs, seed, JSON.stringify([request.a, request.b, request.metric, request.change])],
  );
  const found = work.value;
  const report = useMemo(() => found && reportOf(found.result), [found]);

  const opener = useRef<Element | null>(null);
  const showPair = (pair: number | undefined, view: ReplayView): void =>
    change({ request: { ...request, pair }, views: { pair: view } }, "push");
  const openPair = (run: number): void => {
    opener.current = document.activeElement;
    showPair(run, { ...replayViews.peek().pair, tick: undefined });
  };
  const closePair = (): void => {
    showPair(undefined, {});
    requestAnimationFrame(() => (opener.current as HTMLElement | null)?.focus());
  };
  const lead = "Plays A and B on the same luck, and shows what differs.";
  return (
    <OpenReplay.Provider value={work.isStale ? undefined : openPair}>
      <Study name="Compare" title="What a change does" {...{ lead, work, report }} form={<CompareForm {...props} />}>
        {found && <Differences sides={found.sides} />}
        {found && pair !== undefined && (
          <Pair sides={found.sides} seed={found.result.seed} run={pair} onClose={closePair} />
        )}
        {found && report && <Charts result={found.result} origin={report.origin} />}
      </Study>
    </OpenReplay.Provider>
  );
}

function reportOf(result: Comparison): Report {
  return {
    origin: studyOrigin("compare", result.a, result.seed, comparisonSize(result)),
    json: result,
    csv: () => comparisonCsv(result),
    notices: comparisonNotices(result),
  };
}

function Differences({ sides: [a, b] }: Pick<Compared, "sides">): JSX.Element {
  const changes = useMemo(() => changesBetween(a.document, b.document), [a, b]);
  return (
    <div class="notice results-pin study-differences">
      {a.hash === b.hash ? (
        SAME_SCENARIO
      ) : (
        <>
          <strong>From A to B</strong>
          <ChangeList label="From A to B" changes={changes} />
        </>
      )}
    </div>
  );
}

function Charts({ result, origin }: { result: Comparison; origin: Origin }): JSX.Element {
  const [mostEndings, allEndings] = useShowAll(FIRST_ROWS);
  const [mostFlips, allFlips] = useShowAll(FIRST_ROWS);
  const [mostMetrics, allMetrics] = useShowAll(FIRST_ROWS, MAX_ROWS, "largest");
  const endings = useMemo(() => endingChangesChart(result, mostEndings), [result, mostEndings]);
  const flips = useMemo(() => flipsChart(result, mostFlips), [result, mostFlips]);
  const metrics = useMemo(() => metricChangesChart(result, mostMetrics), [result, mostMetrics]);
  const runsOf = ({ name }: Target, close: () => void): JSX.Element => {
    const { runs = [], count = 0 } = result.flips.find(({ from, to }) => name === `${from} → ${to}`) ?? {};
    return (
      <RunList key={name} name={name} list={{ runs: runs.map((run) => ({ run })), total: count }} onClose={close} />
    );
  };
  return (
    <div class="results-columns">
      <div class="results-column">
        <Figure chart={endings} origin={origin}>
          {allEndings(endings.count)}
        </Figure>
        <Figure chart={flips} origin={origin} detail={runsOf}>
          {flips.count > 0 && <p class="results-note">Choose a bar to replay its runs side by side.</p>}
          {allFlips(flips.count)}
        </Figure>
      </div>
      <div class="results-column">
        <Figure chart={metrics} origin={origin}>
          {allMetrics(metrics.count)}
        </Figure>
      </div>
    </div>
  );
}
