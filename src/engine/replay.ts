// Plays one run through the traced tick.
import { groupBy } from "../common/collections.ts";
import { interruptible } from "../common/interruptible.ts";
import { inSlices } from "../common/slices.ts";
import { pilesByName, rowOf } from "../compiler/ir/piles.ts";
import { Column, NO_ENDING } from "../generated/layout.ts";
import { type Compiled, compiling } from "../rules/compile.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { InputError } from "../scenario/problem.ts";
import { unknown } from "../scenario/suggest.ts";
import { askWorker, type Host } from "./batch.ts";
import { type EventCause, Narration } from "./events.ts";
import { explainFaults, type RunError } from "./faults.ts";
import { Instance } from "./instance.ts";
import { repeatWhile } from "./interruption.ts";
import { createJob, type Job } from "./job.ts";
import type { Loaded } from "./load.ts";
import { type LinkMap, mapOf } from "./maps.ts";
import { searches } from "./pieces.ts";
import { type PileHistory, PileLog } from "./piles.ts";
import { Recorder, type ReplayEvent, type Watched } from "./recorder.ts";
import { followSearches, type SearchLog } from "./search-log.ts";
import { type SolveContext, withAllWeighed, withStrategies } from "./strategies.ts";

/** The recorded values at the end of one tick. */
export type Frame = { tick: number } & Record<string, number | string>;

export type { ReplayEvent };

export interface Trace {
  ending: string;
  /** Null where a metric is missing. */
  metrics: Record<string, number | null>;
  inputs: Record<string, number | null>;
  /** The values as the first tick found them. */
  start: Record<string, number | string>;
  frames: Frame[];
  events: ReplayEvent[];
  /** These two are present if the scenario has any. */
  piles?: PileHistory[];
  links?: LinkMap[];
  /** Changes left out of `events` once it reached its limit. */
  omittedChanges: number;
  error: RunError | null;
}

export interface TraceOptions extends SolveContext {
  run: number;
  seed: string;
  /** Keeps only the changes of the values with this name. */
  why?: string;
}

const MIN_ROUTINE_CHANGES = 5;

export async function traceRun(loaded: Loaded, { run, seed, why, ...context }: TraceOptions): Promise<Trace> {
  const { host, signal } = context;
  const compiled = (await inSlices(compiling(loaded.document, loaded.model, { traced: true }), signal))
    .compiled as Compiled;
  const narration = new Narration(loaded, compiled);
  const watched = why === undefined ? undefined : watchedAddresses(why, narration, compiled);
  const recorder = new Recorder(narration, watched);
  const { events } = recorder;
  const { piles, links } = compiled.symbols;
  const pileLog = new PileLog(compiled.symbols);
  const job = { ...(await createJob(compiled, seed)), strategies: await strategiesFor(loaded, context) };
  const instance: Instance = await Instance.create(job, (...note) => {
    recorder.take(instance, ...note);
    pileLog.take(note[0], note[1], note[2]);
    if (events.length > LIMITS.replayEvents) throw tooLong(`${grouped(LIMITS.replayEvents)} events`);
  });

  const { core, view } = instance;
  const maxFrames = Math.min(LIMITS.replayFrames, Math.floor(LIMITS.replayValues / compiled.gauges.length));
  const frames: Frame[] = [];
  followSearches(instance, host ? await searchAside(host, instance, compiled, run, maxFrames, signal) : []);

  let fault = await interruptible(() => instance.attempt(() => core.startTraced(run)));
  const start = readGauges(compiled, view);
  const maps = [...links.values()].map((link) => mapOf(link, compiled.symbols, view));
  pileLog.closeTick(-1, view);
  const isPlaying = (): boolean => !fault && instance.runField("ending") === NO_ENDING;
  function playTick(): void {
    if (frames.length === maxFrames) throw tooLong(`${grouped(maxFrames)} ticks`);
    fault = instance.attempt(core.tickTraced);
    pileLog.closeTick(frames.length, view);
    if (pileLog.size > LIMITS.replayValues) throw tooLong(`${grouped(LIMITS.replayValues)} counts of cards`);
    frames.push({ tick: frames.length, ...readGauges(compiled, view) });
  }
  await repeatWhile(isPlaying, playTick, signal);
  fault ??= await interruptible(() => instance.attempt(core.finishRun));
  recorder.close();

  if (compiled.narrator) markRoutineChanges(events, frames.length);
  const ending = compiled.endings[instance.runField("ending")];
  events.push({ tick: frames.length - 1, ...narration.ending(ending) });
  const { metrics, inputs, firstInput } = compiled.columns;
  const [error = null] = await explainFaults(fault ? [fault] : [], loaded);
  return {
    ending,
    metrics: readRow(compiled, view, metrics, Column.FirstMetric),
    inputs: readRow(compiled, view, inputs, firstInput),
    start,
    frames,
    events,
    ...(piles.length > 0 && { piles: pileLog.histories }),
    ...(maps.length > 0 && { links: maps }),
    omittedChanges: recorder.omittedChanges,
    error,
  };
}

/** Empty unless the run has searches, and this thread must stay free. */
export async function searchAside(
  host: Host,
  { job }: Instance,
  compiled: Compiled,
  run: number,
  ticks: number,
  signal?: AbortSignal,
): Promise<SearchLog> {
  if (host.mayUseThisThread || !searches(compiled)) return [];
  return askWorker(host, job, (service) => service.logSearches(run, ticks), signal);
}

/** A replay also weighs the scripted players' options, unless trying them all makes the game too large. */
async function strategiesFor({ compiled }: Loaded, context: SolveContext): Promise<Job["strategies"]> {
  if (!compiled.solver) return undefined;
  const job = await withStrategies(await createJob(compiled, ""), context);
  try {
    return (await withAllWeighed(job, context)).strategies;
  } catch (error) {
    if (error instanceof InputError) return job.strategies;
    throw error;
  }
}

export function readGauges({ gauges }: Compiled, view: DataView): Record<string, number | string> {
  return Object.fromEntries(gauges.map((gauge) => [gauge.name, gauge.read(view)]));
}

/** These columns of a finished run's row. */
export function readRow({ row }: Compiled, view: DataView, names: string[], first: number): Trace["metrics"] {
  return Object.fromEntries(
    names.map((name, index) => {
      const value = view.getFloat64(row + 8 * (first + index), true);
      return [name, Number.isNaN(value) ? null : value];
    }),
  );
}

/** Beside a model's own story, a rule that changes its value again and again is background. So is a long spread. */
function markRoutineChanges(events: readonly ReplayEvent[], ticks: number): void {
  const causeOf = (event: ReplayEvent) => event.cause as EventCause | null | undefined;
  const repeatable = events.filter(
    (event) => event.type === "change" && (causeOf(event)?.type === "rule" || causeOf(event)?.timing === "share"),
  );
  for (const changes of groupBy(repeatable, (event) => `${causeOf(event)?.key} ${event.name}`).values()) {
    const isSpread = causeOf(changes[0])?.type !== "rule";
    if (changes.length <= Math.max(MIN_ROUTINE_CHANGES, isSpread ? 0 : ticks / 4)) continue;
    for (const change of changes) change.routine = true;
  }
}

function tooLong(limit: string): InputError {
  return new InputError({
    message: `this run passes a replay's limit of ${limit}; lower run.max_ticks to see its beginning`,
  });
}

/** `hp` watches that var of every entity; `entities.tank.hp` or `tank.hp` watches one. So it is with piles. */
function watchedAddresses(why: string, narration: Narration, { gauges, symbols }: Compiled): Watched {
  const wanted = why.replace(/^(vars|params|piles)\./, "");
  const names = new Map(narration.names);
  for (const [name, { pile, owner }] of pilesByName(symbols)) names.set(rowOf(pile, owner).value, name);
  const matches = (name: string): boolean => name === wanted || name.endsWith(`.${wanted}`);
  // A newcomer, such as `creep_7`, may come to have any index of its kind.
  const [, kindId, value] = /^(?:entities\.)?(.+)_\d+\.([^.]+)$/.exec(wanted) ?? [];
  const kind = symbols.kinds.get(kindId);
  const possible = new Set(kind?.roster ? kind.entities.map((id) => `entities.${id}.${value}`) : []);
  const found = [...names].filter(([, name]) => matches(name) || possible.has(name));
  const watched = { addresses: new Set(found.map(([address]) => address)), matches };
  // A value that never changes can still colour a map.
  if (found.length > 0 || [...symbols.links.values()].some(({ kind }) => kind.cells.has(why))) return watched;
  const isSteady = gauges.some((gauge) => matches(gauge.name));
  const known = [...names.values()].flatMap((name) => {
    if (!wanted.includes(".")) return name.slice(name.lastIndexOf(".") + 1);
    return name.includes("[") ? [] : name;
  });
  throw new InputError({
    field: "why",
    message: isSteady ? `no statement changes ${why}` : unknown("value", why, known),
  });
}
