// The runs behind a bar.

import type { Example } from "../../../batch/fold.ts";
import { MAX_LISTED } from "../../../batch/fold.ts";
import { askWorker, type Host, playBatch } from "../../../engine/batch.ts";
import { columnOf, LEAF_RUNS } from "../../../engine/chunk.ts";
import { Column } from "../../../generated/layout.ts";
import type { Tallied } from "../../../rules/tallies.ts";
import type { Span } from "../../../stats/histogram.ts";
import { frequencyOf, tallyPath } from "./lookup.ts";
import { columnOfMeasure, distributionOf, type Measure, type Survey, sampled } from "./survey.ts";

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
  if (selection.type !== "measure" && selection.type !== "length") return withTally(host, survey, selection, signal);

  const { span } = selection;
  const ending = selection.type === "length" ? survey.loaded.compiled.endings.indexOf(selection.ending) : undefined;
  const [column, distribution] =
    selection.type === "length"
      ? [Column.Ticks, survey.lengths[ending as number]]
      : [columnOfMeasure(survey, selection.measure), distributionOf(survey, selection.measure)];
  if (column === undefined || !distribution) return NONE;
  const [total] = distribution.countIn([span, { from: span.to, to: Infinity }]);
  return { runs: await withinSpan(host, survey, { column, span, ending, total }, signal), total };
}

function withEnding({ loaded, ledger, result }: Survey, ending: string): RunList {
  const index = loaded.compiled.endings.indexOf(ending);
  if (index < 0) return NONE;
  const total = result.endings[ending].count;
  return { runs: ledger.firstByEnding[index].slice(0, total).map((first) => ({ ...first, ending })), total };
}

/** A bar of a histogram. Of every ending, unless it names one. */
interface Bin {
  column: number;
  span: Span;
  ending?: number;
  total: number;
}

/** Runs beyond the ledger's are found by playing on from there. */
async function withinSpan(host: Host, survey: Survey, bin: Bin, signal?: AbortSignal): Promise<ListedRun[]> {
  const { compiled } = survey.loaded;
  const { sampleSize } = survey;
  const wanted = Math.min(bin.total, MAX_LISTED);
  const runs: ListedRun[] = [];
  const look = (firstRun: number, firstRow: number, read: (column: number) => Float64Array): void => {
    const [endings, ticks, values] = [Column.Ending, Column.Ticks, bin.column].map(read);
    for (let row = firstRow; row < values.length && runs.length < wanted; row++) {
      const value = values[row];
      if (value >= bin.span.from && value < bin.span.to && endings[row] === (bin.ending ?? endings[row]))
        runs.push({ run: firstRun + row, ending: compiled.endings[endings[row]], ticks: ticks[row], value });
    }
  };
  look(0, 0, (column) => sampled(survey, column));
  if (runs.length === wanted) return runs;

  const firstRun = sampleSize - (sampleSize % LEAF_RUNS);
  const rest = { firstRun, runs: survey.result.runs - firstRun, signal };
  for await (const chunk of playBatch(host, survey.job, compiled, rest)) {
    look(chunk.firstRun, Math.max(0, sampleSize - chunk.firstRun), (column) => columnOf(chunk, column));
    if (runs.length === wanted) break;
  }
  return runs;
}

async function withTally(host: Host, survey: Survey, wanted: Tallied, signal?: AbortSignal): Promise<RunList> {
  const { tallied, endings } = survey.loaded.compiled;
  const total = frequencyOf(survey.result, wanted)?.runs;
  if (!total) return NONE;

  const tally = tallied.map(tallyPath).indexOf(tallyPath(wanted));
  const runs: ListedRun[] = [];
  for (const chunk of survey.ledger.chunksByTally[tally]) {
    const query = { ...chunk, tally, most: Math.min(total, MAX_LISTED) - runs.length };
    if (query.most === 0) break;
    const sightings = await askWorker(host, survey.job, (service) => service.findTallyHits(query), signal);
    runs.push(
      ...sightings.map(({ run, ending, ticks, times }) => ({ run, ending: endings[ending], ticks, value: times })),
    );
  }
  return { runs, total };
}
