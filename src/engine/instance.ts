import { instantiateSync } from "@assemblyscript/loader";
import type { Shape } from "../compiler/ir/image.ts";
import * as layout from "../generated/layout.ts";
import type { Job } from "./job.ts";
import type { SolverCore, SolverHooks } from "./solver/machine.ts";

/** What the host calls. The rest of the core's exports serve compiled formulas. */
export interface Core extends SolverCore {
  runChunk(chunk: number): void;
  collectRun(chunk: number): void;
  drawInputs(run: number): void;
  tickTraced(): void;
  answerTraced(answer: number): void;
  resumeTraced(firstDeck: number, firstDecision: number): void;
  restoreModel(): number;
  setBase(parameter: number, base: number): void;
  setStock(stock: number, exact: number, limit: number): void;
  modifyFor(parameter: number, added: number, factor: number, ticks: number): void;
  holdModifier(parameter: number, added: number, factor: number): void;
  spreadOver(spreadable: number, entity: number, amount: number, ticks: number): void;
  requestStartIn(incident: number, entity: number, ticks: number): void;
  dealCard(card: number, ticks: number): void;
  takeBranch(branch: number): void;
  performAttempt(what: number): void;
  lastReply(): number;
  refill(stream: number, address: bigint): void;
}

export type NoteListener = (kind: number, subject: number, detail: number, x: number, y: number) => void;

/** Why a run ended in `error`. `tick` is -1 before the first tick. */
export interface RunFault {
  fault: number;
  site: number;
  actor: number;
  run: number;
  tick: number;
  /** Set if it was only one of a search's rollouts that failed. */
  inRollout?: true;
}

const PAGE_BYTES = 65_536;
/** Thrown through wasm to end a run. Not an Error, which would pay for a stack trace each time. */
const STOP = Symbol("the run has failed");

/** The core and a scenario's formulas, loaded over one memory. */
export class Instance {
  readonly job: Job;
  readonly core: Core;
  /** Hears of each rollout that fails. */
  onRolloutFault: (fault: RunFault) => void = () => {};
  /** Only a solvable build calls them. To play one with perfect players, its job must come from `withStrategies`. */
  hooks = {} as SolverHooks;
  /** Stands around each search, which it may leave out if it writes the outcome itself. */
  aroundSearch?: (search: () => void) => void;
  readonly #memory: WebAssembly.Memory;
  readonly #table: WebAssembly.Table;
  /** Reading the table takes longer than most formulas do. */
  readonly #formulas: Record<number, (entity: number, value: number) => number> = {};
  #view: DataView;

  static async create(job: Job, listener: NoteListener = () => {}): Promise<Instance> {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(job.placement.end / PAGE_BYTES) });
    const table = new WebAssembly.Table({ element: "anyfunc", initial: layout.FIRST_FORMULA + job.formulaCount });
    const stop = (): never => {
      throw STOP;
    };
    const note: NoteListener = (kind, subject, detail, x, y) => {
      if (!created.#isMuted()) listener(kind, subject, detail, x, y);
    };
    const solver: SolverHooks = {
      force: (draw, a, b, c, identity) => created.hooks.force(draw, a, b, c, identity),
      reach: (hasLocals) => created.hooks.reach(hasLocals),
      consult: (player, count, scripted) => created.hooks.consult(player, count, scripted),
    };
    const host = { ...solver, stop, note, attempt: (what: number) => created.#attemptForCore(what), model: job.model };
    // The loader only decodes aborts here: its wrappers around the exports would slow every call.
    // Its async form tests for a Response, which makes Node load its whole HTTP client.
    const { instance } = instantiateSync(job.core, { env: { memory, table }, host });
    await WebAssembly.instantiate(job.formulas, {
      env: { memory, table },
      core: { ...instance.exports, note, force: solver.force },
    });
    const created: Instance = new Instance(job, instance.exports as unknown as Core, memory, table);
    if (job.solver && job.strategies?.length) {
      const { follow } = await import("./solver/strategy.ts");
      created.hooks.consult = follow(created, job.solver, job.strategies);
    }
    return created;
  }

  private constructor(job: Job, core: Core, memory: WebAssembly.Memory, table: WebAssembly.Table) {
    this.job = job;
    this.core = core;
    this.#memory = memory;
    this.#table = table;
    this.#view = new DataView(memory.buffer);

    const { segments, keys } = job.placement;
    const bytes = new Uint8Array(memory.buffer);
    for (const segment of segments) bytes.set(segment.bytes, segment.address);
    bytes.set(job.keys, keys);
  }

  get view(): DataView {
    return this.#view;
  }

  /** Undoes the host's writes to numbers that lie outside the state block. */
  resetConstants(): void {
    const [, { bytes, address }] = this.job.placement.segments;
    new Uint8Array(this.#memory.buffer).set(bytes, address);
  }

  /** The address of this many bytes beyond the scenario's own. Earlier views of memory are then stale. */
  reserve(bytes: number): number {
    const missing = this.job.placement.end + bytes - this.#memory.buffer.byteLength;
    if (missing > 0) {
      this.#memory.grow(Math.ceil(missing / PAGE_BYTES));
      this.#view = new DataView(this.#memory.buffer);
    }
    return this.job.placement.end;
  }

  /** An integer or a pointer in the record at this address. */
  field<S extends Shape>(shape: S, address: number, name: keyof S["fields"] & string): number {
    return this.#view.getInt32(address + shape.fields[name].offset, true);
  }

  /** The record at this place in a `List`. */
  item(shape: Shape, list: number, index: number): number {
    return list + layout.LIST_HEADER + index * shape.size;
  }

  items(shape: Shape, list: number): number[] {
    return Array.from({ length: this.#view.getInt32(list, true) }, (_, index) => this.item(shape, list, index));
  }

  programField(name: keyof typeof layout.Program.fields): number {
    return this.field(layout.Program, layout.PROGRAM_ADDRESS, name);
  }

  /** An integer field of the current run. */
  runField(name: keyof typeof layout.Run.fields): number {
    return this.#view.getInt32(layout.STATE_ADDRESS + layout.Run.fields[name].offset, true);
  }

  setRunField(name: keyof typeof layout.Run.fields, value: number | boolean): void {
    const { offset, type } = layout.Run.fields[name];
    if (type === "bool") this.#view.setUint8(layout.STATE_ADDRESS + offset, Number(value));
    else if (type === "f64") this.#view.setFloat64(layout.STATE_ADDRESS + offset, Number(value), true);
    else this.#view.setInt32(layout.STATE_ADDRESS + offset, Number(value), true);
  }

  /** If the run fails meanwhile, it is abandoned and the fault is returned. */
  attempt(play: () => void): RunFault | undefined {
    try {
      play();
      return undefined;
    } catch (thrown) {
      if (thrown !== STOP) throw thrown;
      const fault = this.#fault();
      this.core.abandonRun();
      return fault;
    }
  }

  #fault(): RunFault {
    const [fault, site, actor, run, clock] = (["fault", "site", "actor", "index", "clock"] as const).map((name) =>
      this.runField(name),
    );
    return { fault, site, actor, run, tick: clock - 1 };
  }

  /** Wasm cannot catch what `stop` throws, so the core has the host do it. */
  #attemptForCore(what: number): boolean {
    try {
      if (what === layout.Attempt.Search && this.aroundSearch) this.aroundSearch(() => this.core.performAttempt(what));
      else this.core.performAttempt(what);
      return true;
    } catch (thrown) {
      if (thrown !== STOP) throw thrown;
      if (what === layout.Attempt.Rollout) this.onRolloutFault({ ...this.#fault(), inRollout: true });
      return false;
    }
  }

  #isMuted(): boolean {
    const checkpoint = this.programField("checkpoint");
    return checkpoint !== 0 && this.#view.getUint8(checkpoint + layout.TickCheckpoint.fields.isMuted.offset) !== 0;
  }

  /** The value of a formula that the run itself may never evaluate. If it fails, it is 0 and the run goes on. */
  peek(formula: number, entity = 0): number {
    try {
      return this.evaluate(formula, entity);
    } catch (thrown) {
      if (thrown !== STOP) throw thrown;
      this.setRunField("fault", layout.Fault.None);
      return 0;
    }
  }

  evaluate(formula: number, entity = 0): number {
    this.#formulas[formula] ??= this.#table.get(formula);
    return this.#formulas[formula](entity, 0);
  }
}
