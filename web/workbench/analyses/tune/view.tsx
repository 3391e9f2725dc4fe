// The smallest change that meets the gates, or the best numbers that keep them.
// It takes long, so it starts only when told, and an edit does not restart it.

import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { tune } from "../../../../src/analysis/tune/command.ts";
import type { TuneProgress, TuneResult } from "../../../../src/analysis/tune/page.ts";
import { type Tuned, tuneCsv, tunedGatesChart, tunedNumbersChart } from "../../../../src/analysis/tune/page.ts";
import { noticesOf } from "../../../../src/page/charts.ts";
import { counted } from "../../../../src/page/helpers.ts";
import { readSource, reload } from "../../../../src/page/scenario.ts";
import { presetDraft, sourcesOf } from "../../draft/draft.ts";
import { freeName } from "../../draft/overlay-file.ts";
import { ask } from "../../results/ask.ts";
import { Figure } from "../../results/chart-card.tsx";
import { useWork, type Watch } from "../../results/work.ts";
import { draft } from "../../state/view.ts";
import { type Report, Study, type StudyProps, studyOrigin, withoutReplays } from "../../study/study.tsx";
import { atIntervals } from "../intervals.ts";
import { loadNamed, TUNED } from "../sides.ts";
import { TuneAnswer } from "./answer.tsx";
import type { Asked } from "./form.tsx";
import { TuneForm } from "./form.tsx";

const STAGES: Record<TuneProgress["stage"], string> = {
  measuring: "Measuring the scenario as it stands",
  searching: "Searching",
  settling: "Settling on larger batches",
  checking: "Checking on a fresh seed",
};

const WORDING = {
  gates: {
    title: "Numbers that meet the gates",
    purpose: "Finds the smallest change that puts every gate in the middle of its band.",
  },
  objective: { title: "The best numbers", purpose: "Finds the best numbers in the [tune] ranges that keep the gates." },
};

const TUNED_FILE = `${TUNED}.toml`;

interface Found {
  best?: Tuned;
  /** While it is at work, and once it has finished. */
  stage?: string;
  result?: TuneResult;
  /** That of the scenario with the answer applied, and nothing else changed. */
  tunedHash?: string;
  /** What Apply will call the answer. */
  overlayName?: string;
}

const subjectOf = ({ loaded, runs, seed, request }: StudyProps<Asked>): string =>
  `${[loaded.hash, JSON.stringify(loaded.document.variants), runs, seed, request.also, request.maximize, request.minimize]}`;

async function search(
  { loaded, runs, seed, request }: StudyProps<Asked>,
  { signal, onProgress, onPartial }: Watch<Found>,
): Promise<Found> {
  const others = await Promise.all((request.also ?? []).map((name) => loadNamed(name, loaded, draft.peek())));
  const show = atIntervals(onPartial);
  const watch = (progress: TuneProgress): void => {
    const { best, stage, candidates } = progress;
    const soFar = best?.objective === undefined ? "" : ` · best so far ${+best.objective.toPrecision(4)}`;
    onProgress(progress);
    show({
      best: best && { changes: best.changes, gates: best.gates, candidates },
      stage: `${STAGES[stage]} · ${counted(candidates, "candidate")} tried${soFar}`,
    });
  };
  const { maximize, minimize } = request;
  const { result } = await ask(
    tune,
    [loaded, ...others],
    { runs, seed, maximize, minimize },
    { signal, onProgress: watch },
  );
  const answer = await readSource(
    TUNED_FILE,
    sourcesOf({ ...presetDraft(TUNED_FILE), files: { [TUNED_FILE]: result.overlay } }),
  );
  const { hash: tunedHash } = await reload(loaded, answer);
  return { best: result, result, tunedHash, overlayName: freeName(draft.peek(), TUNED) };
}

export function View(props: StudyProps<Asked>): JSX.Element {
  const { loaded, request, onAsk } = props;
  const [asked, setAsked] = useState<StudyProps<Asked>>();
  const isCurrent = asked !== undefined && subjectOf(asked) === subjectOf(props);
  // A request that is new came from an address. One that stays through an edit would no longer give the answer on show.
  const heard = useRef<Asked>(undefined);
  useEffect(() => {
    const isNew = heard.current !== request;
    heard.current = request;
    if (request.start === undefined || isCurrent) return;
    if (isNew) setAsked(props);
    else onAsk({ start: undefined }, "replace");
  }, [request, isCurrent]);

  const work = useWork<Found>(asked && ((watch) => search(asked, watch)), [asked]);
  const { best, stage, result, tunedHash, overlayName } = (!work.isStale && work.value) || {};
  // Once applied, the answer speaks of the scenario on show, so sliding back to the old numbers ends it too.
  const isApplied = overlayName !== undefined && draft.value.overlays.includes(overlayName);
  const holds = loaded.hash === tunedHash || (!isApplied && loaded.hash === asked?.loaded.hash);
  const isOtherRequest = asked !== undefined && subjectOf({ ...asked, loaded }) !== subjectOf(props);
  const report = useMemo(() => result && reportOf(result), [result]);
  const charts = useMemo(
    () =>
      best && [
        ...(holds && best.gates.length > 0 ? [tunedGatesChart(best)] : []),
        ...(result || best.changes.length > 0 ? [tunedNumbersChart(best)] : []),
      ],
    [best, holds],
  );
  const origin = report?.origin ?? { name: loaded.name, tag: "tune", caption: "the best so far, not yet checked" };
  function start(): void {
    setAsked({ ...props });
    onAsk({ start: "1" });
  }

  const { title, purpose } = WORDING[(request.maximize ?? request.minimize) === undefined ? "gates" : "objective"];
  const lead = (work.state === "running" && stage) || purpose;
  const form = <TuneForm {...props} isFirst={!asked} onStart={start} />;
  return (
    <Study name="Tune" {...{ title, lead, work, report, form }}>
      {result && overlayName && (
        <TuneAnswer {...{ result, origin, holds, isApplied, isOtherRequest }} name={overlayName} />
      )}
      {!result && asked && !holds && !work.failure && (
        <p class="notice warning">The scenario has changed since this search began. Tune again to follow it.</p>
      )}
      <div class="study-grid">
        {charts?.map((chart) => (
          <Figure key={chart.id} chart={chart} origin={origin} />
        ))}
      </div>
    </Study>
  );
}

function reportOf(result: TuneResult): Report {
  const { scenarios, candidates, runsPlayed, warnings } = result;
  const [first] = scenarios;
  const size = `${counted(candidates, "candidate")} in ${counted(runsPlayed, "run")}`;
  return {
    origin: studyOrigin("tune", first, first.seed, size),
    json: result,
    csv: () => tuneCsv(result),
    notices: withoutReplays(noticesOf({ errors: scenarios.flatMap(({ errors }) => errors), warnings })),
  };
}
