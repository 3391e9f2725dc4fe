import type { Cell } from "./symbols.ts";
import type { Address } from "./wasm/image.ts";

/** Where the parts of a run's state lie, for a host that reads and writes them by name. */
export class Manifest {
  /** For each cell that a statement writes as a parameter, its list of the core's records. */
  readonly parameters = new Map<Cell, Address>();
}
