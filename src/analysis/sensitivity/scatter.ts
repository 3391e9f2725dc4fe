import type { Outputs } from "../../batch/outputs.ts";
import { type Chunk, columnOf } from "../../engine/chunk.ts";
import { Builtin, Column } from "../../generated/layout.ts";

/** Runs that have a value, column by column. */
export interface Scatter {
  runs: Float64Array;
  output: Float64Array;
  /** In the order of the scenario's inputs. */
  inputs: Float64Array[];
}

/** The chunk's runs that have the output and every input. One that failed while it was drawing lacks some. */
export function scatterOf(chunk: Chunk, outputs: Outputs, metric: string): Scatter {
  const { inputs: paths, firstInput } = outputs.loaded.compiled.columns;
  const [output, endings] = [outputs.valuesOf(chunk, metric), columnOf(chunk, Column.Ending)];
  const inputs = paths.map((_, index) => columnOf(chunk, firstInput + index));
  const rows: number[] = [];
  for (let row = 0; row < chunk.runs; row++) {
    const isUndrawn = endings[row] === Builtin.Error && inputs.some((values) => Number.isNaN(values[row]));
    if (!isUndrawn && !Number.isNaN(output[row])) rows.push(row);
  }
  const gather = (valueAt: (row: number) => number): Float64Array => {
    const values = new Float64Array(rows.length);
    for (let place = 0; place < rows.length; place++) values[place] = valueAt(rows[place]);
    return values;
  };
  const complete = (values: Float64Array): Float64Array =>
    rows.length === chunk.runs ? values : gather((row) => values[row]);
  return { runs: gather((row) => chunk.firstRun + row), output: complete(output), inputs: inputs.map(complete) };
}

function sliceScatter({ runs, output, inputs }: Scatter, from: number, to?: number): Scatter {
  const cut = (values: Float64Array): Float64Array => values.subarray(from, to);
  return { runs: cut(runs), output: cut(output), inputs: inputs.map(cut) };
}

/** Keeps the first runs that it is given, up to its capacity. */
export class ScatterSample {
  readonly #all: Scatter;
  #length = 0;

  constructor(capacity: number, inputCount: number) {
    const column = (): Float64Array => new Float64Array(capacity);
    this.#all = { runs: column(), output: column(), inputs: Array.from({ length: inputCount }, column) };
  }

  /** Returns the runs for which there was no room. */
  add(scatter: Scatter): Scatter {
    const { runs, output, inputs } = sliceScatter(scatter, 0, this.#all.runs.length - this.#length);
    this.#all.runs.set(runs, this.#length);
    this.#all.output.set(output, this.#length);
    for (const [index, values] of inputs.entries()) this.#all.inputs[index].set(values, this.#length);
    this.#length += runs.length;
    return sliceScatter(scatter, runs.length);
  }

  get kept(): Scatter {
    return sliceScatter(this.#all, 0, this.#length);
  }
}
