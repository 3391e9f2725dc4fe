// Which inputs drive one output.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { sensitivity } from "../../../../src/analysis/sensitivity/command.ts";
import type { SensitivityStudy as Found, Sensitivity, Varied } from "../../../../src/analysis/sensitivity/page.ts";
import {
  caveatOf,
  describeLeftOut,
  rankingChart,
  scatterOf,
  sensitivityCsv,
  sensitivitySize,
  sensitivityWarnings,
} from "../../../../src/analysis/sensitivity/page.ts";
import { noticesOf } from "../../../../src/page/charts.ts";
import { optionsIn } from "../../draft/request.ts";
import { ask } from "../../results/ask.ts";
import { useShowAll } from "../../results/cards.tsx";
import { Figure } from "../../results/chart-card.tsx";
import type { Origin } from "../../results/exports.ts";
import { useWork } from "../../results/work.ts";
import { Combobox } from "../../study/combobox.tsx";
import { Choice, ShortField } from "../../study/fields.tsx";
import { type Report, Study, type StudyProps, studyOrigin, useSuggestion, withoutReplays } from "../../study/study.tsx";
import { leadingOutput, outputSuggestions, tableSuggestions } from "../../study/suggestions.ts";

const [FIRST_ROWS, MAX_ROWS] = [12, 200];
const FIRST_SCATTERS = 6;
const USUAL_SHARE = "10%";

type Asked = { metric?: string; method?: string; "vary-all"?: string; only?: readonly string[] };

export function View(props: StudyProps<Asked>): JSX.Element {
  const { loaded, runs, seed, request } = props;
  useSuggestion(props, !request.metric, async (signal) => ({
    metric: await leadingOutput(loaded, seed, signal),
    "vary-all": loaded.compiled.inputs.length === 0 ? USUAL_SHARE : undefined,
  }));
  const work = useWork<Found>(
    request.metric
      ? ({ signal, onProgress }) =>
          ask(sensitivity, [loaded], { runs, seed, ...optionsIn(request, sensitivity.fields) }, { signal, onProgress })
      : undefined,
    [loaded, runs, seed, JSON.stringify(request)],
  );
  const found = work.value;
  const report = useMemo(() => found && reportOf(found.result), [found]);
  const lead = "Ranks the inputs by their effect on one ending or metric.";
  return (
    <Study name="Sensitivity" title="What drives the outcome" {...{ lead, work, report }} form={<Form {...props} />}>
      {found?.result.varied && <LeftOut varied={found.result.varied} />}
      {found && report && <Ranking found={found} origin={report.origin} />}
    </Study>
  );
}

function Form({ loaded, request, onAsk }: StudyProps<Asked>): JSX.Element {
  const { metric = "", method = "correlation", "vary-all": share = "", only = [] } = request;
  const [outputs, tables] = useMemo(() => [outputSuggestions(loaded), tableSuggestions(loaded)], [loaded]);
  const narrow = (text: string): void => onAsk({ only: text ? text.split(/[\s,]+/).filter(Boolean) : undefined });
  return (
    <div class="study-row">
      <Combobox
        label="Ending, metric or formula"
        value={metric}
        suggestions={outputs}
        onCommit={(metric) => onAsk({ metric })}
      />
      <Choice label="Method" value={method} onCommit={(method) => onAsk({ method })}>
        <option value="correlation">Correlation</option>
        <option value="sobol">Sobol indices</option>
      </Choice>
      <ShortField
        label="Vary all"
        value={share}
        placeholder="Off"
        onCommit={(text) => onAsk(text ? { "vary-all": text } : { "vary-all": undefined, only: undefined })}
      />
      {(share || only.length > 0) && (
        <Combobox
          label="Only under"
          value={only.join(", ")}
          placeholder="Every table"
          suggestions={tables}
          onCommit={narrow}
        />
      )}
    </div>
  );
}

function reportOf(result: Sensitivity): Report {
  const warnings = sensitivityWarnings(result, "Only under");
  return {
    origin: studyOrigin("sensitivity", result.scenario, result.seed, sensitivitySize(result)),
    json: result,
    csv: () => sensitivityCsv(result),
    notices: withoutReplays(noticesOf({ ...result, warnings })),
  };
}

function Ranking({ found, origin }: { found: Found; origin: Origin }): JSX.Element {
  const { result } = found;
  const { inputs } = result;
  const [most, showAll] = useShowAll(FIRST_ROWS, MAX_ROWS, "strongest");
  const chart = useMemo(() => rankingChart(result, most), [result, most]);
  const caveat = caveatOf(result);
  const verdict = caveat && <Verdict lead={caveat.lead}>{caveat.text}</Verdict>;
  if (verdict && !caveat.hasRanking) return verdict;

  const scatter = (path: string): JSX.Element => <Scatter key={path} {...{ found, origin, path }} />;
  return (
    <>
      {verdict}
      <Figure
        chart={chart}
        origin={origin}
        detail={({ name }) => inputs.some(({ path }) => path === name) && scatter(name)}
      >
        {showAll(inputs.length)}
      </Figure>
      <div class="study-grid study-small">
        {inputs
          .filter(({ draw }) => draw !== null)
          .slice(0, FIRST_SCATTERS)
          .map(({ path }) => scatter(path))}
      </div>
    </>
  );
}

function LeftOut({ varied }: { varied: Varied }): JSX.Element {
  return (
    <div class="muted">
      {describeLeftOut(varied).map(({ reason, names }) => (
        <p key={reason}>{`${reason}: ${names.join(", ")}.`}</p>
      ))}
    </div>
  );
}

function Verdict({ lead, children }: { lead: string; children: string }): JSX.Element {
  return (
    <p class="notice warning">
      <strong>{lead}</strong> {children}
    </p>
  );
}

function Scatter({ found, origin, path }: { found: Found; origin: Origin; path: string }): JSX.Element {
  const chart = useMemo(() => scatterOf(found, path), [found, path]);
  return <Figure chart={chart} origin={origin} />;
}
