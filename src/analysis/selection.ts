// The runs behind a bar.
import { askWorker, type Host } from "../engine/batch.ts";
import { Column } from "../generated/layout.ts";
import type { Tallied } from "../rules/tallies.ts";
import type { Span } from "../stats/histogram.ts";
import type { Example } from "./fold.ts";
import { MOST_LISTED } from "./ledger.ts";
import { frequencyOf, tallyPath } from "./lookup.ts";
import { type Measure, measured, type Survey, sampled } from "./survey.ts";

/** By name, so that it can be put to the next batch too. */
export type Selection =
  | { type: "ending"; ending: string }
  | { type: "length"; ending: string; span: Span }
  | { type: "measure"; measure: Measure; span: Span }
  | Tallied;

export interface ListedRun extends Example {
  /** The measure's value, or how many times the incident, card or answer occurred. */
  value?: number;
}

export interface RunList {
  /** The first of them. */
  runs: ListedRun[];
  total: number;
}

const NONE: RunList = { runs: [], total: 0 };

export async function listRuns(
  host: Host,
  survey: Survey,
  selection: Selection,
  signal?: AbortSignal,
): Promise<RunList> {
  if (selection.type === "ending") return withEnding(survey, selection.ending);
  if (selection.type === "measure") return withinSpan(survey, selection.span, measured(survey, selection.measure));
  if (selection.type !== "length") return withTally(host, survey, selection, signal);

  const ending = survey.loaded.compiled.endings.indexOf(selection.ending);
  const endings = sampled(survey, Column.Ending);
  const lengths = sampled(survey, Column.Ticks).map((ticks, run) => (endings[run] === ending ? ticks : NaN));
  return withinSpan(survey, selection.span, lengths);
}

function withEnding({ loaded, ledger, result }: Survey, ending: string): RunList {
  const index = loaded.compiled.endings.indexOf(ending);
  if (index < 0) return NONE;
  const total = result.endings[ending].count;
  return { runs: ledger.firstByEnding[index].slice(0, total).map((first) => ({ ...first, ending })), total };
}

function withinSpan(survey: Survey, { from, to }: Span, values: Float64Array | undefined): RunList {
  if (!values) return NONE;
  const ids = survey.loaded.compiled.endings;
  const [endings, ticks] = [sampled(survey, Column.Ending), sampled(survey, Column.Ticks)];
  const runs: ListedRun[] = [];
  let total = 0;
  for (let run = 0; run < values.length; run++) {
    const value = values[run];
    if (value >= from && value < to && total++ < MOST_LISTED)
      runs.push({ run, ending: ids[endings[run]], ticks: ticks[run], value });
  }
  return { runs, total };
}

async function withTally(host: Host, survey: Survey, wanted: Tallied, signal?: AbortSignal): Promise<RunList> {
  const { tallied, endings } = survey.loaded.compiled;
  const total = frequencyOf(survey.result, wanted)?.runs;
  if (!total) return NONE;

  const tally = tallied.map(tallyPath).indexOf(tallyPath(wanted));
  const runs: ListedRun[] = [];
  for (const chunk of survey.ledger.chunksByTally[tally]) {
    const query = { ...chunk, tally, most: Math.min(total, MOST_LISTED) - runs.length };
    if (query.most === 0) break;
    const sightings = await askWorker(host, survey.job, (service) => service.findSightings(query), signal);
    runs.push(
      ...sightings.map(({ run, ending, ticks, times }) => ({ run, ending: endings[ending], ticks, value: times })),
    );
  }
  return { runs, total };
}
