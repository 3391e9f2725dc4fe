/** Set well above real use, so that a slip is refused at once instead of exhausting time or memory. */
export const LIMITS = {
  fileBytes: 10_000_000,
  /** Of a file and all that it extends, with their sheets. */
  scenarioBytes: 30_000_000,
  layers: 1_000,
  /** Keys and items of lists, in one file. */
  values: 1_000_000,
  sheetRows: 100_000,
  sheetColumns: 1_000,
  keyLength: 1_000,
  textLength: 100_000,
  nesting: 64,
  formulaLength: 10_000,
  formulaDepth: 400,
  /** Keeps a wasm function well under the 7.6 MB that engines allow. */
  operations: 49_000,
  repeats: 1_000_000,
  functions: 1_000,
  entities: 100_000,
  /** In one pile, and in one that `each` sorts. */
  cards: 1_000_000,
  sortedCards: 20_000,
  /** Of each: regions, sites and forces; and terrains, force types and technology cards. */
  pieces: 10_000,
  types: 256,
  metricsOfKind: 10_000,
  ticks: 10_000_000,
  runs: 1_000_000_000,
  forks: 1_000_000,
  /** For one option, and for all of a choice's. */
  rollouts: 1_000_000,
  ladderRuns: 1_000_000,
  rolloutsPerSearch: 20_000_000,
  /** Of the exact solver. `outcomes` are those between two states, and its bytes grow with the states allowed. */
  defaultStates: 5_000_000,
  states: 50_000_000,
  outcomes: 1_000_000,
  solverBytes: 1_000_000_000,
  /** The loosest that can be asked for. */
  precision: 0.5,
  effects: 4_000_000,
  stepsPerTick: 5_000_000_000,
  drawsPerTick: 67_108_864,
  memoryBytes: 1_000_000_000,
  workers: 256,
  /** Past the first, a series skips ticks. Past the second, it rests on fewer runs. */
  seriesRows: 1_000_000,
  seriesValues: 200_000_000,
  replayFrames: 200_000,
  replayValues: 20_000_000,
  replayEvents: 1_000_000,
} as const;

export const FILE_TOO_LARGE: string = `a scenario file is limited to ${grouped(LIMITS.fileBytes)} bytes`;
export const TOO_DEEP: string = `tables and lists may nest only ${LIMITS.nesting} deep`;
export const TOO_MANY_VALUES: string = `a file is limited to ${grouped(LIMITS.values)} values`;

/** 12,345. Written out because loading Intl adds 15 ms to every command. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
