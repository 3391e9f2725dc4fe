// The exact figures of a small game beside a batch's, and its perfect play.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import {
  besideCsv,
  errorText,
  type SolveFound,
  tablesBeside,
  unresolvedText,
} from "../../../../src/analysis/solve/page.ts";
import type { Survey } from "../../../../src/page/batch.ts";
import { counted } from "../../../../src/page/helpers.ts";
import { run, solve } from "../../../../src/page/requests.ts";
import { InputError, printable } from "../../../../src/page/scenario.ts";
import { optionsIn } from "../../draft/request.ts";
import { ask } from "../../results/ask.ts";
import { FigureTable } from "../../results/figure-table.tsx";
import { Progress } from "../../results/status.tsx";
import { useWork } from "../../results/work.ts";
import { change } from "../../state/view.ts";
import { ShortField } from "../../study/fields.tsx";
import { type Report, Setbacks, Study, type StudyProps } from "../../study/study.tsx";
import { type MapAsked, StrategyCard } from "./strategy.tsx";
import "./exact.css";

type Asked = MapAsked & { "max-states"?: string };

const LEAD = "Follows every outcome of every draw.";
const MAX_ROWS = 200;

export function View(props: StudyProps<Asked>): JSX.Element {
  const { loaded, runs, seed, request, onAsk } = props;
  const maxStates = request["max-states"];
  const work = useWork<SolveFound | InputError>(
    ({ signal, onProgress }) =>
      ask(solve, [loaded], optionsIn(request, solve.fields), { signal, onProgress, withTable: true }).catch((error) => {
        if (error instanceof InputError) return error;
        throw error;
      }),
    [loaded, maxStates],
  );
  const found = work.value instanceof InputError ? undefined : work.value;
  // The batch waits for the solver, whose strategy its perfect players then follow.
  const batch = useWork<Survey["result"]>(
    found && !work.isStale
      ? async ({ signal, onProgress }) => (await ask(run, [loaded], { runs, seed }, { signal, onProgress })).result
      : undefined,
    [found, runs, seed],
  );
  const sampled = batch.value?.scenario.hash === found?.result.scenario.hash ? batch.value : undefined;
  const report = useMemo((): Report | undefined => {
    if (!found) return undefined;
    const { result } = found;
    const beside = sampled ? ` · beside ${counted(sampled.runs, "run")} of seed ${printable(sampled.seed)}` : "";
    return {
      origin: { name: result.scenario.name, tag: "exact", caption: counted(result.states, "state") + beside },
      json: result,
      csv: () => besideCsv(result, sampled),
      notices: result.errors.map((error) => ({ tone: "error", text: errorText(error) })),
    };
  }, [found, sampled]);
  const tables = useMemo(() => found && tablesBeside(found.result, sampled), [found, sampled]);

  const form = (
    <div class="study-row exact-limit">
      <ShortField
        label="Max states"
        value={maxStates ?? ""}
        placeholder="5000000"
        onCommit={(text) => onAsk({ "max-states": text || undefined })}
      />
      {batch.state === "running" && <Progress {...batch} />}
    </div>
  );
  return (
    <Study name="Exact" title="The exact odds" lead={LEAD} {...{ work, report, form }}>
      {work.value instanceof InputError && !work.isStale && <Refusal error={work.value} />}
      <Setbacks work={batch} />
      <div class="study-grid exact-figures">
        {tables?.map(({ title, headings, rows }) => (
          <div key={title} class={`card results-card ${headings.length > 4 ? "exact-wide" : ""}`}>
            <h3 class="card-title">{title}</h3>
            <FigureTable label={title} headings={headings} rows={rows.slice(0, MAX_ROWS)} />
            {rows.length > MAX_ROWS && <p class="results-note">The first {MAX_ROWS}. The CSV has them all.</p>}
            {title === "Endings" && found && found.result.unresolved > 0 && (
              <p class="results-note">{unresolvedText(found.result)}</p>
            )}
          </div>
        ))}
      </div>
      {found?.table && report && <StrategyCard table={found.table} origin={report.origin} {...{ request, onAsk }} />}
      {found && !found.table && loaded.compiled.players.length > 0 && (
        <p class="muted">
          These are the odds under the players' own policies. Give one <code>policy = "perfect"</code> to see its best
          play as a map.
        </p>
      )}
    </Study>
  );
}

function Refusal({ error }: { error: InputError }): JSX.Element {
  const toResults = (): void => change({ analysis: undefined, request: undefined }, "push");
  return (
    <div class="notice warning results-notice" role="alert">
      <p>
        <strong>There is no exact answer:</strong> {error.message}
      </p>
      <button type="button" class="button" onClick={toResults}>
        Sample it instead
      </button>
    </div>
  );
}
