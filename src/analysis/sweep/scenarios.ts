// The scenario at each point of a sweep. Points that differ only in values with slots share a compilation.
import { Outputs } from "../../batch/outputs.ts";
import type { Study } from "../../batch/study.ts";
import { placeIn } from "../../compiler/ir/lists.ts";
import { loadVariant } from "../../engine/each-variant.ts";
import { createJob, type Job } from "../../engine/job.ts";
import { type Loaded, reload } from "../../engine/load.ts";
import { refuseUnusedEntries } from "../../engine/unused.ts";
import { variantJob, withNumbers } from "../../engine/variants.ts";
import type { AxisValue } from "../../request/vary.ts";
import { type Layer, settingLayer } from "../../scenario/layer.ts";
import { grouped } from "../../scenario/limits.ts";
import { canonicalPath } from "../../scenario/merge.ts";
import { InputError, type Problem, problemsOf } from "../../scenario/problem.ts";
import { type Axis, gridOf, type LaidAxis, type Position, refuse, VARIANT } from "./axes.ts";

const MAX_COMPILATIONS = 1_000;

function settingsAt(at: Position): Layer[] {
  return Object.entries(at).map(([path, value]) => settingLayer(path, value, `vary ${path}=${value}`));
}

/** The rules between keys are all bounds, so a grid is legal if its corners are. */
function endsOf({ path, values }: Axis): Axis {
  const numbers = values.filter((value) => typeof value === "number");
  return { path, values: numbers.length > 0 ? [Math.min(...numbers), Math.max(...numbers)] : [values[0]] };
}

/** Undefined if the scenario has no slot for it, as when a variant has dropped what it belongs to. */
function numberFor({ compiled }: Loaded, path: string, value: AxisValue): number | undefined {
  const slot = compiled.slots.get(canonicalPath(path));
  if (typeof value === "number") return slot && value;
  return slot?.cell.of && placeIn(slot.cell.of, `${value}`);
}

/** A metric that only some of these can work out is left out of the others. One that none can is a mistake. */
async function outputsOfEach(
  scenarios: readonly Loaded[],
  asked: readonly string[] | undefined,
  study: Study,
): Promise<Outputs[]> {
  const attempt = async (loaded: Loaded, texts?: readonly string[]): Promise<Outputs | readonly Problem[]> => {
    await study.pause();
    return Outputs.of(loaded, texts).catch(problemsOf);
  };
  const all: Outputs[] = [];
  const mistakes = new Map<string, readonly Problem[]>();
  for (const loaded of scenarios) {
    const whole = await attempt(loaded, asked);
    const known: string[] = [];
    for (const text of whole instanceof Outputs ? [] : (asked ?? [])) {
      const one = await attempt(loaded, [text]);
      if (one instanceof Outputs) known.push(text);
      else if (!mistakes.has(text)) mistakes.set(text, one);
    }
    all.push(whole instanceof Outputs ? whole : await Outputs.of(loaded, known));
  }
  const standing = [...mistakes].flatMap(([text, problems]) =>
    all.some(({ columns }) => columns.has(text)) ? [] : problems,
  );
  if (standing.length > 0) throw new InputError(standing);
  return all;
}

export class PointScenarios {
  /** One for each compilation, in the order of their first points. */
  readonly outputs: readonly Outputs[];
  readonly #axes: readonly LaidAxis[];
  readonly #seed: string;
  readonly #jobs = new Map<Outputs, Job>();

  private constructor(outputs: readonly Outputs[], axes: readonly LaidAxis[], seed: string) {
    this.outputs = outputs;
    this.#axes = axes;
    this.#seed = seed;
  }

  /** Throws an InputError if any point cannot be played. */
  static async load(
    given: Loaded,
    axes: readonly LaidAxis[],
    metrics: readonly string[] | undefined,
    study: Study,
  ): Promise<PointScenarios> {
    const written = axes.filter(({ isWritten }) => isWritten);
    const shapes = gridOf(axes.filter(({ isWritten }) => !isWritten));
    if (shapes.length > MAX_COMPILATIONS)
      refuse(
        "",
        `each of these ${grouped(shapes.length)} points is compiled apart, which passes the limit of ${grouped(MAX_COMPILATIONS)}`,
      );

    const scenarios: Loaded[] = [];
    for (const { [VARIANT]: variant, ...shape } of shapes) {
      const base = variant === undefined ? given : await loadVariant(given, `${variant}`);
      const settings = settingsAt(shape);
      let loaded = base;
      // Setting a path gives it a slot, and takes away any draw of it.
      for (const corner of gridOf(written.map(endsOf))) {
        const all = [...settings, ...settingsAt(corner)];
        if (all.length > 0) loaded = await reload(base, all);
        await study.pause();
      }
      if (scenarios.length === 0) await refuseUnusedEntries([loaded], { settings, formulas: metrics });
      for (const { path, values } of written) {
        const stray = values.find((value) => numberFor(loaded, path, value) === undefined);
        const where = Object.entries({ ...(variant && { variant }), ...shape }).map((entry) => entry.join("="));
        if (stray !== undefined) refuse(path, `this cannot be ${stray} at ${where.join(" and ")}, which lacks it`);
      }
      scenarios.push(loaded);
    }
    return new PointScenarios(await outputsOfEach(scenarios, metrics, study), axes, study.plan.seed);
  }

  async at(position: Position): Promise<{ job: Job; outputs: Outputs }> {
    const place = this.#axes.reduce(
      (before, { path, values, isWritten }) =>
        isWritten ? before : before * values.length + values.indexOf(position[path]),
      0,
    );
    const outputs = this.outputs[place];
    const { loaded } = outputs;
    const job = this.#jobs.get(outputs) ?? (await createJob(loaded.compiled, this.#seed));
    this.#jobs.set(outputs, job);
    const numbers = this.#axes.flatMap(({ path, isWritten }) =>
      isWritten ? [[path, numberFor(loaded, path, position[path])]] : [],
    );
    return { job: variantJob(job, withNumbers(loaded.compiled, Object.fromEntries(numbers))), outputs };
  }
}
