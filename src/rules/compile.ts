// Compiles a validated scenario to a memory image and a wasm module of its formulas.

import { atOnce, type Steps } from "../common/slices.ts";
import { emit } from "../compiler/emit/index.ts";
import type { Cell, Site, Symbols } from "../compiler/ir/symbols.ts";
import { markPoints } from "../compiler/passes/points.ts";
import { Uses } from "../compiler/passes/uses.ts";
import { warningsOf } from "../compiler/passes/warnings.ts";
import * as core from "../generated/layout.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { type Finding, stopsCompiling } from "../scenario/problem.ts";
import { checkUnasked } from "./choices.ts";
import { Compilation, type Slot } from "./compilation.ts";
import { settleRegions } from "./constants.ts";
import { allContradictions, tunedRanges } from "./contradictions.ts";
import { compileDecisions } from "./decisions.ts";
import { compileDecks } from "./decks.ts";
import { compileEndings, screenEndings } from "./endings.ts";
import { declareFunctions } from "./functions.ts";
import type { Gate } from "./gates.ts";
import type { Manifest } from "./manifest.ts";
import type { Placement } from "./memory.ts";
import { cellGauge, type Gauge, type Model, type Narrator, type Recorded } from "./model.ts";
import { type PlayerInfo, Players } from "./players.ts";
import { layOutPopulations } from "./populations.ts";
import { layOutPrefetches } from "./prefetching.ts";
import { randomColumns } from "./randomness.ts";
import { type Columns, compileResults, type Measures } from "./results.ts";
import type { Rules } from "./schema.ts";
import { compileScopes } from "./scopes.ts";
import { checkSolvable, type SolverPlan, solverPlanOf } from "./solving.ts";
import type { World } from "./specialised/world.ts";
import { declareTables } from "./tables.ts";
import { type Tallied, Tallies } from "./tallies.ts";
import type { Input } from "./uncertain.ts";
import { Vars } from "./vars.ts";
import { defineChange, layOutWrites } from "./writes.ts";

export interface Compiled {
  /** Its value in the core's `Model` enum. */
  model: number;
  formulas: Uint8Array<ArrayBuffer>;
  formulaCount: number;
  /** The formula that makes the `change`, or 0. */
  applyChange: number;
  placement: Placement;
  labels: readonly string[];
  /** An upper bound, which decides whether a batch is light enough for the calling thread. */
  stepsPerRun: number;
  maxEffects: number;
  columns: Columns;
  row: number;
  /** Whether a draw can move a column's value, even if none has yet. */
  isRandom(column: number): boolean;
  endings: string[];
  tallied: Tallied[];
  /** Those, and the usages of any players that are measured. */
  tallyCount: number;
  players: PlayerInfo[];
  /** Only if the exact solver can use this build. */
  solver?: SolverPlan;
  /** Only if a long batch may have it specialised. */
  world?: World;
  gates: Gate[];
  /** In the order of their columns. */
  inputs: Input[];
  /** Every number that a run reads, by path. */
  slots: ReadonlyMap<string, Slot>;
  /** The rules between keys that this scenario would break with other numbers. */
  contradictions(document: Rules): Finding[];
  // For replays and error reports.
  sites: Site[];
  symbols: Symbols;
  uses: Uses;
  manifest: Manifest;
  changing: ReadonlySet<Cell>;
  gauges: Gauge[];
  narrator?: Narrator;
}

/** What a command adds to a scenario, without changing its runs. */
export interface Extras extends Measures {
  /** Values to set in the middle of a run, by their names in formulas. */
  change?: Readonly<Record<string, number>>;
}

const MODEL_STEPS = 50;
const BASE_EFFECTS = 10_000;
const EFFECTS_PER_ENTITY = 16;

type Options = Extras & { traced?: boolean; isSolved?: boolean };

/** `compiled` is absent if any finding stops compiling. */
export interface Outcome {
  findings: Finding[];
  compiled?: Compiled;
}

export function compile<Document extends Rules>(
  document: Document,
  model: Model<Document>,
  options?: Options,
): Outcome {
  return atOnce(compiling(document, model, options));
}

export function* compiling<Document extends Rules>(
  document: Document,
  model: Model<Document>,
  { traced = false, isSolved = false, change = {}, ...measures }: Options = {},
  removedKinds: Iterable<string> = [],
): Steps<Outcome> {
  const exceeded = model.exceededLimits?.(document) ?? [];
  if (exceeded.length > 0) return { findings: exceeded };

  const compilation = new Compilation(document, model.schema, traced);
  const { memory, symbols, findings } = compilation;
  declareFunctions(compilation);
  compilation.removedKinds = removedKinds;
  const vars = new Vars(compilation);
  const parts = model.declare(compilation, vars);
  yield;
  for (const name of ["tick", "ticks"] as const) {
    compilation.publish(name, memory.run(name), { type: "fixed", refusal: "the engine counts it", isFinite: true });
  }
  vars.declareWorld();
  declareTables(compilation);
  yield;

  const tallies = new Tallies(compilation, measures.players?.length ?? 0);
  const players = new Players(compilation, tallies, measures.players);
  players.layOut();
  const talliesList = tallies.list;
  const endings = compileEndings(compilation);
  const chains = { requests: memory.state.record(core.Chain), delayedStarts: memory.state.record(core.Chain) };
  memory.program.assign(core.Program, {
    maxTicks: document.run.max_ticks,
    start: compilation.defineList({ path: ["rules", "start"] }, document.rules.start),
    tick: compilation.defineList({ path: ["rules", "tick"] }, document.rules.tick),
    late: compilation.defineList({ path: ["rules", "late"] }, document.rules.late),
    ...compileScopes(compilation, parts.kindTicks ?? new Map(), tallies),
    hasDecks: Object.keys(document.decks).length > 0,
    hasDecisions: Object.keys(document.decisions).length > 0,
    decks: yield* compileDecks(compilation, tallies, parts, players.world),
    decisions: compileDecisions(compilation),
    ...endings.program,
    shares: memory.state.record(core.Chain),
    timedModifiers: memory.state.record(core.Chain),
    ...chains,
    tallies: talliesList,
  });

  const applyChange = defineChange(compilation, change);

  const worldVars = vars.recorded.filter((cell) => !cell.kind.parent);
  const recorded = new Map([
    ...parts.metrics,
    ...worldVars.map(({ name, address }): [string, Recorded] => [name, address]),
  ]);
  const { columns, row, named, gates, inputs, fills } = yield* compileResults(
    compilation,
    recorded,
    measures,
    players,
    endings.program.offerEndings as number,
  );
  screenEndings(compilation, model, endings.program.offerEndings);
  checkUnasked(compilation);
  players.complete(named);

  // Only checking the statements shows that a kind without a capacity needs a roster, which all its formulas depend on.
  if ([...(symbols.removedKinds ?? [])].some((id) => !symbols.kinds.get(id)?.roster))
    return yield* compiling(document, model, { traced, isSolved, change, ...measures }, symbols.removedKinds);

  const { functions } = compilation;
  const uses = new Uses(functions);
  yield;
  layOutWrites(compilation, uses);
  layOutPopulations(compilation, uses);
  for (const warning of warningsOf(uses)) findings.push(warning);
  // Last, once the core has been given every pointer that it may write through.
  const starts = settleRegions(compilation, uses, [...(parts.starts ?? []), ...vars.startFills()]);
  memory.program.assign(core.Program, { starts: compilation.fillList(starts) });
  compilation.isSolvable = isSolved || players.list.some(({ policy }) => policy === "perfect");
  if (compilation.isSolvable) checkSolvable(compilation, players.list, isSolved);
  const isWorld = model.core === core.Model.World;
  const encode = findings.some(stopsCompiling)
    ? undefined
    : yield* emit(compilation.isSolvable ? markPoints(functions) : functions, compilation);

  yield;
  const tuned = tunedRanges(compilation);
  const contradictions = (candidate: Rules): Finding[] => allContradictions(candidate as Document, model, tuned);
  findings.push(...contradictions(document));
  if (memory.bytesUsed > LIMITS.memoryBytes) {
    findings.push({
      path: [],
      message: `this scenario needs more than the limit of ${grouped(LIMITS.memoryBytes)} bytes`,
    });
  }
  if (!encode || findings.some(stopsCompiling)) return { findings };

  const entityCount = [...symbols.kinds.values()].reduce((count, kind) => count + kind.entities.length, 0);
  const maxEffects = document.run.max_effects ?? BASE_EFFECTS + EFFECTS_PER_ENTITY * entityCount;
  const modelGauges = new Set(parts.gauges.map((gauge) => gauge.name));
  layOutPrefetches(compilation);
  if (isWorld) memory.shareBlocks();
  yield;
  const placement = memory.place(maxEffects);
  const compiled: Compiled = {
    model: model.core,
    formulas: encode(placement.end),
    formulaCount: functions.length,
    applyChange,
    placement,
    labels: memory.labels,
    stepsPerRun:
      (compilation.stepsPerTick + compilation.stepsInLaterPasses + MODEL_STEPS) *
        document.run.max_ticks *
        (1 + players.imaginedTicks) +
      memory.state.size,
    maxEffects,
    columns,
    row: row.item(0).value,
    isRandom: randomColumns(compilation, row, model.hasDraws?.(document)),
    endings: endings.ids,
    tallied: tallies.entries,
    tallyCount: tallies.count,
    players: players.list,
    solver: compilation.isSolvable ? solverPlanOf(compilation, uses, players.list, row, columns, gates) : undefined,
    world:
      isWorld && !traced && !compilation.isSolvable
        ? { compilation, uses, kindTicks: parts.kindTicks, chains, fills: { ...fills, starts }, maxEffects }
        : undefined,
    gates,
    inputs: inputs(),
    slots: compilation.slots,
    contradictions,
    sites: compilation.sites,
    symbols,
    uses,
    manifest: compilation.manifest,
    changing: compilation.changing,
    gauges: [
      ...worldVars.map((cell) => cellGauge(modelGauges.has(cell.name) ? `vars.${cell.name}` : cell.name, cell)),
      ...parts.gauges,
    ],
    narrator: parts.narrator,
  };
  return { findings, compiled };
}
