// The engine in this process, on the core with its assertions.
import { runBatch, seedOf } from "../../src/batch/run.ts";
import { columnOf } from "../../src/engine/chunk.ts";
import { load } from "../../src/engine/load.ts";
import { Column } from "../../src/generated/layout.ts";
import { createLab } from "../../src/lab.ts";
import { sources } from "../../src/node/files.ts";
import { settingLayer } from "../../src/scenario/layer.ts";
import { InputError } from "../../src/scenario/problem.ts";

// An executor here plays on this thread whatever it is asked: workers are tested through the built library.
export const host = {
  cores: 1,
  mayUseThisThread: true,
  pool: {
    executor(job) {
      const executor = import("../../src/engine/pool.ts").then(({ executorInThisThread }) => executorInThisThread(job));
      return {
        pending: 0,
        lookahead: 1,
        play: async (first, runs) => (await executor).play(first, runs),
        specialise: async (module) => (await executor).specialise(module),
        release() {},
      };
    },
  },
};

export const lab = createLab(host, sources);

/** A scenario of this model, from TOML or from an object, without its first two lines. */
function inline(model, body) {
  if (typeof body === "string") return { name: "test.toml", text: `format = 1\nmodel = "${model}"\n${body}` };
  return { name: "test.json", text: JSON.stringify({ format: 1, model, ...body }) };
}
export const world = (body) => inline("world", body);
export const conflict = (body) => inline("conflict", body);
export const journey = (body) => inline("journey", body);

/** The batch's result. `source` is a preset's name, a path, or what one of the three above returns. */
export async function run(source, { set, with: overlays, ...options } = {}) {
  return lab.run(await lab.loadScenario(source, { set, with: overlays }), options);
}

export async function replay(source, { set, with: overlays, ...options } = {}) {
  return lab.replay(await lab.loadScenario(source, { set, with: overlays }), options);
}

export function loaded(source, { set = {}, with: overlays } = {}) {
  const settings = Object.entries(set).map(([path, value]) => settingLayer(path, value, `set ${path}`));
  return load(source, sources, { overlays, settings });
}

/** Every run's ending, metrics and inputs, as one array for each. NaN is a missing value. */
export async function columns(source, { set, with: overlays, ...options } = {}) {
  const scenario = await loaded(source, { set, with: overlays });
  const { columns: layout, endings } = scenario.compiled;
  const names = [...layout.metrics, ...layout.inputs];
  const all = Object.fromEntries(["ending", ...names].map((name) => [name, []]));
  await runBatch(host, scenario, planOf(scenario, options), async (chunk) => {
    for (const index of columnOf(chunk, Column.Ending)) all.ending.push(endings[index]);
    for (const [index, name] of names.entries()) {
      for (const value of columnOf(chunk, Column.FirstMetric + index)) all[name].push(value);
    }
  });
  return all;
}

/** The messages of a scenario that must be refused, one for each problem. */
export async function refusal(source, options) {
  const error = await lab.loadScenario(source, options).then(
    () => new Error("the scenario was accepted"),
    (thrown) => thrown,
  );
  if (!(error instanceof InputError)) throw error;
  return error.message.split("\n");
}

export function planOf(scenario, options) {
  return { ...options, runs: options.runs ?? scenario.document.run.runs, seed: seedOf(scenario, options.seed) };
}
