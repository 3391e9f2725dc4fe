// Encodes the module of a scenario's formulas. It shares the core's memory and fills the core's function table.
import { FIRST_FORMULA } from "../../../generated/layout.ts";
import { Assembler, BLANK } from "./assembler.ts";
import { type Code, callFunction, END, F64, f64, I32, I64, i32, leb, type ValueType } from "./code.ts";

type Signature = [parameters: ValueType[], result?: ValueType];

/** Every formula takes its entity and a value, which only the writer of an `over` reads. */
const FORMULA: Signature = [[I32, F64], F64];

const CORE_FUNCTIONS = {
  refill: [[I32, I64]],
  refillBlock: [[I32, I64]],
  readWord: [[I32, I64], I32],
  fillRunTape: [[I32, I32]],
  fillCrowdTape: [[I32, I32, I64]],
  rollAndLookAhead: [[I32, I32, F64], F64],
  normal: [[F64, F64, F64], F64],
  lognormal: [[F64, F64, F64], F64],
  exponential: [[F64, F64], F64],
  triangular: [[F64, F64, F64, F64], F64],
  poisson: [[F64, I32, I64], F64],
  binomial: [[F64, F64, I32, I64], F64],
  dice: [[F64, F64, I32, I64], F64],
  keptDice: [[F64, F64, F64, I32, I64], F64],
  explodingDice: [[F64, F64, I32, I64], F64],
  pick: [[I32, I32, F64], I32],
  sortTurns: [[I32, I32]],
  exp: [[F64], F64],
  log: [[F64], F64],
  sin: [[F64], F64],
  cos: [[F64], F64],
  power: [[F64, F64], F64],
  modulo: [[F64, F64], F64],
  lookup: [[I32, I32, F64], F64],
  interpolate: [[I32, I32, F64], F64],
  distance: [[I32, I32, I32], I32],
  spawnEntity: [[I32, I32], I32],
  removeEntity: [[I32, I32, I32]],
  removeEntityTraced: [[I32, I32]],
  removeAfterList: [[I32, I32]],
  baseOf: [[I32], F64],
  setBase: [[I32, F64]],
  writeModel: [[I32, I32, F64, I32]],
  writeModelTraced: [[I32, I32, F64, I32]],
  modifyFor: [[I32, F64, F64, F64]],
  holdModifier: [[I32, F64, F64]],
  spreadOver: [[I32, I32, F64, F64]],
  requestStart: [[I32, I32]],
  requestStartIn: [[I32, I32, F64]],
  noteEnd: [[I32, I32]],
  prefetchEnds: [[]],
  requestResolve: [[I32, I32]],
  dealCard: [[I32, F64]],
  offerIncident: [[I32, I32, F64, F64]],
  choose: [[I32, I32, I32], I32],
  countUsage: [[I32, I32]],
  offerEnding: [[I32]],
  expectedScore: [[I32, I32], F64],
  trialStatement: [[]],
  trialValue: [[F64]],
  trialValues: [[I32, I32, I32]],
  trialCompare: [[F64, F64], F64],
  trialUniform: [[F64], F64],
  trialChance: [[F64, F64], F64],
  trialPick: [[I32, I32, F64], I32],
  trialDice: [[F64, F64, F64], F64],
  trialKeptDice: [[F64, F64, F64, F64], F64],
  trialExplodingDice: [[F64, F64, F64], F64],
  trialPoisson: [[F64, F64], F64],
  trialBinomial: [[F64, F64, F64], F64],
  beginPlace: [[I32, I32, I32]],
  placeValue: [[F64]],
  placeValues: [[I32, I32, I32]],
  reachPlace: [[I32]],
  applyTimedSilently: [[]],
  drainSilently: [[]],
  startDelayedSilently: [[]],
  finishTickSilently: [[]],
  catchUp: [[I32], I32],
  failAt: [[I32, I32, I32]],
  // The host's, but imported alongside the core's.
  force: [[I32, F64, F64, F64, F64], F64],
  note: [[I32, I32, I32, F64, F64]],
} satisfies Record<string, Signature>;

export type CoreFunction = keyof typeof CORE_FUNCTIONS;
const IMPORTS = Object.keys(CORE_FUNCTIONS) as CoreFunction[];

export function callCore(name: CoreFunction, ...args: Code[]): Code {
  return callFunction(IMPORTS.indexOf(name), args);
}

export const parametersOf = (name: CoreFunction): ValueType[] => CORE_FUNCTIONS[name][0];

/** Calls another formula directly, given its place in the table. */
export function callFormula(formula: number, entity: Code): Code {
  return callFunction(IMPORTS.length + formula - FIRST_FORMULA, [entity, f64.const(0)]);
}

const vector = (items: Code): Code => [leb(items.length), items];
const name = (text: string): Code => vector([...new TextEncoder().encode(text)]);

const Section = { Custom: 0, Type: 1, Import: 2, Function: 3, Element: 9, Code: 10 };
const MAGIC_AND_VERSION = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** The bodies of a module's functions, in the order of the table. */
export class Bodies {
  readonly code = new Assembler();
  /** For each function that has any, its likely branches, as the branch hinting proposal lists them. */
  readonly hints: Code[] = [];
  count = 0;

  add(locals: readonly ValueType[], body: Code): void {
    const { code } = this;
    const start = code.length + BLANK;
    code.writeSized([leb(locals.length), locals.map((type) => [1, type]), body, END]);
    const likely = code.likely.splice(0).map((place) => [leb(place - start), 1, 1]);
    if (likely.length > 0) this.hints.push([leb(IMPORTS.length + this.count), vector(likely)]);
    this.count++;
  }
}

const PAGE_BYTES = 65_536;

/**
 * Told that memory has at least `memoryBytes`, V8 knows
 * that no fixed address can trap, and folds a load from one into the instruction that uses it.
 */
export function encodeModule({ code, hints, count }: Bodies, memoryBytes: number): Uint8Array<ArrayBuffer> {
  const bodies = Array.from({ length: count }, (_, index) => leb(IMPORTS.length + index));
  const signatures: Signature[] = [FORMULA, ...Object.values(CORE_FUNCTIONS)];
  const types = signatures.map(([parameters, result]) => [0x60, vector(parameters), vector(result ? [result] : [])]);
  const imports = [
    ...IMPORTS.map((field, index) => [name("core"), name(field), 0x00, leb(index + 1)]),
    [name("env"), name("table"), 0x01, 0x70, 0x00, 0],
    [name("env"), name("memory"), 0x02, 0x00, leb(Math.ceil(memoryBytes / PAGE_BYTES))],
  ];
  const tableEntries = [0, i32.const(FIRST_FORMULA), END, vector(bodies)];

  const module = new Assembler().write(MAGIC_AND_VERSION);
  const section = (id: number, items: Code): unknown => module.write([id]).writeSized(items);
  section(Section.Type, vector(types));
  section(Section.Import, vector(imports));
  section(Section.Function, vector(bodies.map(() => 0)));
  section(Section.Element, vector([tableEntries]));
  section(Section.Custom, [name("metadata.code.branch_hint"), vector(hints)]);
  section(Section.Code, [leb(count), code]);
  return module.finish();
}
