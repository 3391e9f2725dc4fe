// What a study looks at in each run: a metric, an ending, or any formula of a finished run.

import { inSlices } from "../common/slices.ts";
import { addFault, type Chunk, columnOf, type Rows } from "../engine/chunk.ts";
import { explainCounted } from "../engine/faults.ts";
import { createYielder } from "../engine/interruption.ts";
import type { Loaded } from "../engine/load.ts";
import { building } from "../engine/recipe.ts";
import { Builtin, Column } from "../generated/layout.ts";
import { unknownAmong } from "../scenario/closest.ts";
import { grouped } from "../scenario/limits.ts";
import { type Finding, InputError, type Problem, problemsOf, quoted, stopsCompiling } from "../scenario/problem.ts";
import type { Result } from "./result.ts";

const BARE_NAME = /^[\p{L}_][\p{L}\p{N}_.]*$/u;
const ONE_ENDING = /^\s*ended\s*\(\s*([\p{L}\p{N}_]+)\s*\)\s*$/u;

/** A scenario's outputs, and what has gone wrong with them over any number of batches. */
export class Outputs {
  /** With a hidden column for each formula. Its runs and its digest are the same. */
  readonly loaded: Loaded;
  /** The column of each output, by the text that asked for it. */
  readonly columns: ReadonlyMap<string, number>;
  readonly faults: Chunk["faults"] = [];
  /** For each formula, the runs in which its own arithmetic failed. */
  readonly #failures: Map<string, number>;
  readonly #formulas: readonly string[];

  /** Without `asked`, the outputs are the scenario's metrics. */
  static async of(loaded: Loaded, asked: readonly string[] = loaded.compiled.columns.metrics): Promise<Outputs> {
    const recorded = new Set(loaded.compiled.columns.metrics);
    const formulas = asked.filter((text) => !recorded.has(text));
    return new Outputs(formulas.length > 0 ? await withFormulas(loaded, formulas) : loaded, asked, formulas);
  }

  private constructor(loaded: Loaded, asked: readonly string[], formulas: readonly string[]) {
    const { metrics, firstProbe } = loaded.compiled.columns;
    const recorded = new Map(metrics.map((name, index) => [name, Column.FirstMetric + index]));
    this.loaded = loaded;
    this.#formulas = formulas;
    this.columns = new Map(asked.map((text) => [text, recorded.get(text) ?? firstProbe + formulas.indexOf(text)]));
    this.#failures = new Map(formulas.map((text) => [text, 0]));
  }

  /** The same outputs, for runs whose failures have been counted already. */
  uncounted(): Outputs {
    return new Outputs(this.loaded, [...this.columns.keys()], this.#formulas);
  }

  /**
   * A formula is infinite where its arithmetic failed: such a run is counted, and then simply lacks a value. So does
   * one that ended in `error`, as for any metric, unless the formula asks how runs ended.
   */
  inspect(chunk: Rows): void {
    for (const fault of chunk.faults) addFault(this.faults, fault, fault.count);
    const endings = columnOf(chunk, Column.Ending);
    for (const [text, earlier] of this.#failures) {
      const values = this.valuesOf(chunk, text);
      const keepsErrors = /\bended\s*\(/.test(formulaFor(this.loaded, text));
      let failures = earlier;
      for (let row = 0; row < chunk.runs; row++) {
        if (!keepsErrors && endings[row] === Builtin.Error) values[row] = NaN;
        if (values[row] !== Infinity) continue;
        values[row] = NaN;
        failures++;
      }
      this.#failures.set(text, failures);
    }
  }

  valuesOf(chunk: Rows, text: string): Float64Array {
    return columnOf(chunk, this.columns.get(text) as number);
  }

  /** Whether luck can move this output, even if it has not yet. */
  isRandom(text: string): boolean {
    const column = this.columns.get(text);
    return column !== undefined && this.loaded.compiled.isRandom(column);
  }

  /** The ending that this output only asks about, whose mean is therefore a rate. */
  endingOf(text: string): string | undefined {
    if (!this.#failures.has(text)) return undefined;
    return ONE_ENDING.exec(formulaFor(this.loaded, text))?.[1];
  }

  errors(): Promise<Result["errors"]> {
    return explainCounted(this.faults, this.loaded);
  }

  get warnings(): string[] {
    return [...this.#failures].flatMap(([text, count]) =>
      count > 0 ? `${quoted(text)} divided by zero or was not finite in ${grouped(count)} of the runs` : [],
    );
  }
}

/** What only one side can work out is null on the other. What neither can is a mistake. */
export async function outputsOfBoth(scenarios: readonly Loaded[], asked?: readonly string[]): Promise<Outputs[]> {
  const yieldIfDue = createYielder();
  const attempt = async (loaded: Loaded, texts?: readonly string[]): Promise<Outputs | readonly Problem[]> => {
    await yieldIfDue();
    return Outputs.of(loaded, texts).catch(problemsOf);
  };
  const sides: Outputs[] = [];
  const mistakes = new Map<string, readonly Problem[]>();
  for (const loaded of scenarios) {
    const all = await attempt(loaded, asked);
    const known: string[] = [];
    for (const text of all instanceof Outputs ? [] : new Set(asked)) {
      const one = await attempt(loaded, [text]);
      if (one instanceof Outputs) known.push(text);
      else if (mistakes.has(text)) throw new InputError(mistakes.get(text) as Problem[]);
      else mistakes.set(text, one);
    }
    sides.push(all instanceof Outputs ? all : await Outputs.of(loaded, known));
  }
  return sides;
}

/** An ending's id stands for `ended(id)`. */
function formulaFor({ compiled }: Loaded, text: string): string {
  return compiled.endings.includes(text) ? `ended(${text})` : text;
}

async function withFormulas(loaded: Loaded, formulas: readonly string[]): Promise<Loaded> {
  const measures = formulas.map((text) => formulaFor(loaded, text));
  const { compiled, findings } = await inSlices(building(loaded.document, loaded.model, { measures }));
  if (compiled) return { ...loaded, compiled };
  const errors = findings.filter(stopsCompiling);
  throw new InputError(errors.map((finding) => explain(loaded, formulas[Number(finding.path[1])] ?? "", finding)));
}

function explain({ compiled }: Loaded, text: string, { message, offset = 0 }: Finding): Problem {
  if (BARE_NAME.test(text) && message.startsWith("unknown name") && !message.includes("did you mean"))
    return {
      field: "metric",
      message: unknownAmong("metric", text, [...compiled.columns.metrics, ...compiled.endings]),
    };
  return { field: "metric", key: `${quoted(text)}${offset > 0 ? `, at column ${offset + 1}` : ""}`, message };
}
