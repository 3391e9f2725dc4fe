// What a model gives to the compiler and to replays.
import type * as z from "zod";
import type { Address } from "../compiler/ir/image.ts";
import { nameNow } from "../compiler/ir/rosters.ts";
import { addressOf, type Cell, type Kind, type NameList } from "../compiler/ir/symbols.ts";
import type { Table } from "../scenario/data.ts";
import type { Finding } from "../scenario/problem.ts";
import type { Compilation } from "./compilation.ts";
import type { Rules } from "./schema.ts";
import type { FillValues } from "./starts.ts";
import type { Vars } from "./vars.ts";

/** One numeric event of a traced run. The core's enums say what each field means for each kind. */
export interface TraceNote {
  kind: number;
  subject: number;
  detail: number;
  x: number;
  y: number;
}

/** An event of a replay, before it is given its tick. */
export interface TraceEvent {
  type: string;
  /** The event as a sentence. */
  text: string;
  /** True for what happens on most ticks, which a narrative leaves out. */
  routine?: boolean;
  [field: string]: unknown;
}

/** A traced run. */
export interface TracedRun {
  events: readonly (TraceEvent & { tick: number })[];
  frames: readonly ({ tick: number } & Record<string, number | string>)[];
}

/** A paragraph of a run's narrative. One of type `heading` opens a chapter. */
export interface Passage extends TraceEvent {
  tick: number;
  /** Small print, which follows its text. */
  notes?: readonly string[];
}

/** A column of a replay's frames. */
export interface Gauge {
  name: string;
  /** Where its value is, if that is one f64. Only then can a worker read it, for a fan over time. */
  address?: Address;
  of?: NameList;
  read(memory: DataView): number | string;
}

/** A value with `of` reads as its name, and has no spread over runs. */
export function cellGauge(name: string, cell: Cell, index = 0): Gauge {
  const [gauge, { of }] = [numberGauge(name, addressOf(cell, index)), cell];
  return of ? { name, of, read: (memory) => nameNow(of, gauge.read(memory) as number, memory) } : gauge;
}

export function numberGauge(name: string, address: Address): Gauge {
  return { name, address, read: (memory) => memory.getFloat64(address.value, true) };
}

export interface Narrator {
  /** `memory` is the core's, as it stands at the note. */
  narrate(note: TraceNote, language: string, memory: DataView): TraceEvent;
  /** The name of the phase behind a change that the model made itself. */
  causeName(cause: number): string;
}

/** Where a metric lies, or else the formula that gives it. */
export type Recorded = Address | number;

export interface ModelParts {
  /** What is recorded of each run without asking. */
  metrics: Map<string, Recorded>;
  gauges: Gauge[];
  /** What a run does before it gives the vars their start values. */
  starts?: FillValues[];
  /** Each kind's compiled tick list. */
  kindTicks?: Map<Kind, number>;
  /** A card's category, where the model has them, and the factor that its core keeps on their cards' weights. */
  categoryOf?(card: string): { index: number; factor: Address } | undefined;
  /** For a model with phases of its own. */
  narrator?: Narrator;
}

export interface Model<Document extends Rules = Rules> {
  /** Its value in the core's `Model` enum. */
  core: number;
  /** What reports call a tick. */
  tickName: string;
  schema: z.ZodType<Document>;
  /** A layer beneath every scenario of this model. */
  base: Table;
  /** True if its core answers `Hook.MayEnd` for the endings of that layer. */
  screensEndings?: boolean;
  /** Limits that must hold before anything is laid out. */
  exceededLimits?(document: Document): Finding[];
  contradictions(document: Document): Finding[];
  /** For a model with phases of its own: whether their draws can change a run of this scenario. */
  hasDraws?(document: Document): boolean;
  /** Lays out the model's own state and publishes its names. It runs before any other declaration. */
  declare(compilation: Compilation<Document>, vars: Vars): ModelParts;
  /** Retells a run for the terminal, where a line for each event would be too many. */
  chronicle?(document: Document, run: TracedRun, language: string): Passage[];
}
