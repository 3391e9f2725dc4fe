// From sources to a scenario that is ready to run: read, merge, validate, compile.
import { interruptible } from "../common/interruptible.ts";
import { inSlices } from "../common/slices.ts";
import { MODELS } from "../models/index.ts";
import type { Model } from "../rules/model.ts";
import { FORMAT, type Rules } from "../rules/schema.ts";
import { dotted, isWithin } from "../scenario/data.ts";
import { expand, readSource, type ScenarioSource, type Sources } from "../scenario/extends.ts";
import { inLanguage } from "../scenario/fields.ts";
import type { Layer } from "../scenario/layer.ts";
import { isOverridden, locate } from "../scenario/locate.ts";
import { merge } from "../scenario/merge.ts";
import { allOrProblems, type Finding, InputError, type Problem } from "../scenario/problem.ts";
import { keysAt } from "../scenario/shape.ts";
import type { WithSheets } from "../scenario/sheets/layers.ts";
import { sheetsNamedIn, withoutSheetKeys } from "../scenario/sheets/references.ts";
import { nearest, unknown } from "../scenario/suggest.ts";
import { validate } from "../scenario/validate.ts";
import { BASE, NO_VARIANTS, variantIds, variantsIn, withVariant } from "../scenario/variants.ts";
import { hashOf } from "./hash.ts";
import { type Build, building } from "./recipe.ts";
import { renumbered, type Stages } from "./renumber.ts";
import { misspeltParams, withEntityMeant, withInheritedName } from "./unused.ts";

export interface Loaded {
  /** The preset or file that was asked for. */
  source: string;
  /** The one that was asked for, which may be `base`. */
  variant?: string;
  name: string;
  language: string;
  hash: string;
  model: Model;
  /** Merged, with its sheets written out and defaults filled in. */
  document: Rules;
  layers: Layer[];
  compiled: Build;
  warnings: Problem[];
}

export interface Changes {
  overlays?: readonly ScenarioSource[];
  variant?: string;
  settings?: readonly Layer[];
  language?: string;
  /** The same scenario before an edit. If only numbers have moved since, nothing is compiled again. */
  earlier?: Loaded;
  /** Stops the compiler between two slices. */
  signal?: AbortSignal;
}

const stagesOf = new WeakMap<Loaded, Stages>();

/** Throws an InputError that lists every problem. */
export async function load(
  source: ScenarioSource,
  sources: Sources,
  { overlays = [], variant, settings = [], language = "en", earlier, signal }: Changes = {},
): Promise<Loaded> {
  const stacks = await allOrProblems([
    ...[source, ...overlays].map((one) => readSource(one, sources)),
    ...settings.map((setting) => expand(setting, sources)),
  ]);
  const { name } = stacks[0][stacks[0].length - 1];
  return loadLayers(stacks.flat(), name, language, { variant: variant?.normalize(), earlier, signal });
}

/** The scenario again with more settings on top. No file is read twice. */
export function reload({ layers, source, language, variant }: Loaded, settings: readonly Layer[]): Promise<Loaded> {
  return loadLayers([...layers, ...settings], source, language, { variant });
}

/** Adds a layer for each sheet in use, in place of any made before. A scenario without one never loads the reader. */
export async function withSheets(layers: readonly Layer[], model: Model): Promise<WithSheets> {
  const given = layers.filter(({ cells }) => !cells);
  if (given.every(({ data }) => sheetsNamedIn(data).length === 0)) return { layers: given, problems: [], findings: [] };
  const { withSheetLayers } = await import("../scenario/sheets/layers.ts");
  return interruptible(() => withSheetLayers(given, model.schema));
}

async function checkVariants(layers: readonly Layer[], source: string, variant = BASE): Promise<void> {
  const findings = layers.flatMap(({ data }) =>
    variantsIn(data).flatMap(([id, { variants }]): Finding[] => {
      const path = ["variants", id];
      if (id === BASE)
        return [{ path, atKey: true, message: `${BASE} means the scenario itself; choose another name` }];
      return variants === undefined
        ? []
        : [{ path: [...path, "variants"], atKey: true, message: "a variant has no variants of its own" }];
    }),
  );
  if (findings.length > 0) throw new InputError(await locate(findings, layers));
  const ids = variantIds(layers);
  if (variant === BASE || ids.includes(variant)) return;
  const message =
    ids.length > 0 ? unknown("variant", variant, [BASE, ...ids]) : `${unknown("variant", variant, [])}; ${NO_VARIANTS}`;
  throw new InputError({ file: source, key: "variants", message });
}

async function loadLayers(
  stack: Layer[],
  sourceName: string,
  language: string,
  { variant, earlier, signal }: Pick<Changes, "variant" | "earlier" | "signal">,
): Promise<Loaded> {
  await checkVariants(stack, sourceName, variant);
  const given = withVariant(stack, variant);
  const model = await modelOf(given);
  const { layers, ...sheets } = await withSheets(given, model);
  const base: Layer = { name: "", text: "", data: model.base };
  const merged = await interruptible(() => merge([base, ...layers]));
  const stages = earlier?.model === model ? stagesOf.get(earlier) : undefined;
  const moved = stages && renumbered(stages, merged);
  const { findings, ...valid } = moved
    ? { findings: [], document: moved.document }
    : await interruptible(() => validate(merged, model.schema));
  // Compiling would only complain of the rows that are missing.
  if (sheets.problems.length + sheets.findings.length > 0)
    throw new InputError([...(await locate([...sheets.findings, ...findings], layers)), ...sheets.problems]);
  const document = valid.document && withoutSheetKeys(valid.document);
  const built = moved ?? (document && (await inSlices(building(document, model), signal)));
  const compiled = built?.compiled;
  const all = distinct([
    ...(await Promise.all(findings.map(pointToModel))).map((finding) =>
      withInheritedName(withEntityMeant(finding, merged), layers),
    ),
    ...(built?.findings ?? []).filter((finding) => !followsFrom(finding, findings) && !isOverridden(finding, layers)),
    ...(compiled && findings.length === 0 ? await interruptible(() => misspeltParams(layers, compiled)) : []),
  ]);
  const errors = all.filter((finding) => !finding.warning);
  if (errors.length > 0 || !document || !built || !compiled) throw new InputError(await locate(errors, layers));

  const isUnnamedVariant = (variant ?? BASE) !== BASE && !layers.some((one) => one.variant && one.data.name);
  let hash: string | undefined;
  const loaded: Loaded = {
    source: sourceName,
    variant,
    name: (inLanguage(document.name, language) ?? sourceName) + (isUnnamedVariant ? ` (${variant})` : ""),
    language,
    // A large deck takes a while to hash, and checking or editing it needs no hash.
    get hash(): string {
      hash ??= hashOf(document);
      return hash;
    },
    model,
    document,
    layers,
    compiled,
    warnings: await locate(all, layers),
  };
  stagesOf.set(loaded, { model, merged, document, findings: built.findings, compiled, verdict: moved?.verdict });
  return loaded;
}

/** The format and the model decide what every other key means, so they are settled first. */
export async function modelOf(layers: readonly Layer[]): Promise<Model> {
  const refuse = async (key: string, message: string, within: readonly Layer[]): Promise<never> => {
    throw new InputError(await locate([{ path: [key], message }], within));
  };
  const newer = layers.find(({ data }) => typeof data.format === "number" && data.format > FORMAT);
  if (newer)
    await refuse(
      "format",
      `format ${newer.data.format} is newer than this version of Tickwright, which reads format ${FORMAT}`,
      [newer],
    );

  const naming = layers.filter(({ data }) => data.model !== undefined);
  if (naming.length === 0) {
    const keys = layers.flatMap(({ data }) => Object.keys(data));
    for (const wanted of ["model", "extends"]) {
      const misspelt = keys.find((key) => key !== wanted && nearest(key, [wanted]));
      if (misspelt) await refuse(misspelt, `unknown key; did you mean "${wanted}"?`, layers);
    }
    await refuse(
      "model",
      `is missing; start with format = ${FORMAT} and model = ${[...MODELS.keys()].map((id) => `"${id}"`).join(" or ")}`,
      layers,
    );
  }
  for (const layer of naming) {
    const { model } = layer.data;
    if (typeof model !== "string" || !MODELS.has(model))
      await refuse("model", unknown("model", JSON.stringify(model).replaceAll('"', ""), MODELS.keys()), [layer]);
    if (model !== naming[0].data.model)
      await refuse("model", `this is a ${model} scenario, but ${naming[0].name} is a ${naming[0].data.model} one`, [
        layer,
      ]);
  }
  return (MODELS.get(naming[0].data.model as string) as () => Promise<Model>)();
}

async function pointToModel(finding: Finding): Promise<Finding> {
  const [key, ...deeper] = finding.path;
  if (!finding.atKey || deeper.length > 0) return finding;
  for (const [owner, open] of MODELS) {
    if (keysAt((await open()).schema, []).includes(`${key}`)) {
      return { ...finding, message: `unknown key here; it belongs to the ${owner} model` };
    }
  }
  return finding;
}

/** True if the compiler is only complaining about a stand-in for a value already reported. */
function followsFrom(finding: Finding, earlier: readonly Finding[]): boolean {
  const paths = [finding.path, ...(finding.related ?? [])].map(dotted);
  return earlier.some(({ path }) =>
    paths.some((own) => isWithin(own, dotted(path)) || (finding.atKey && isWithin(dotted(path), own))),
  );
}

/** A list that is compiled twice, to run and to be scored, would report each mistake twice. */
function distinct(findings: Finding[]): Finding[] {
  return [
    ...new Map(
      findings.map((finding) => [`${dotted(finding.path)} ${finding.offset} ${finding.message}`, finding]),
    ).values(),
  ];
}
