// A worker's side of a recipe. It is handed text and no way to read a file or a preset.
import type * as z from "zod";
import { interruptible } from "../../common/interruptible.ts";
import { createJob, type Job, withRedrawn } from "../../engine/job.ts";
import { modelOf } from "../../engine/load.ts";
import { type Build, build } from "../../engine/recipe.ts";
import { withStrategies } from "../../engine/strategies.ts";
import { variantJob, withNumbers, withStarts } from "../../engine/variants.ts";
import { dotted } from "../../scenario/data.ts";
import { type Finding, InputError, stopsCompiling } from "../../scenario/problem.ts";
import { sheetsNamedIn } from "../../scenario/sheets/references.ts";
import { validate } from "../../scenario/validate.ts";
import { fingerprintOf, hashOf, recipeSchema, sourceSchema } from "./wire.ts";

/** Fetches one of the client's parts by name. */
export type ReadPart = (name: string) => Promise<string>;

export interface Rebuilt {
  job: Job;
  compiled: Build;
}

/** Enough for all that a tuning of several scenarios uses in turn. */
const CACHE_SIZE = 16;

/** Returns a cache of the values used last. It forgets a failure. */
function createCache<T>(): (key: string, make: () => Promise<T>) => Promise<T> {
  const cache = new Map<string, Promise<T>>();
  return (key, make) => {
    const value = cache.get(key) ?? make();
    cache.delete(key);
    cache.set(key, value);
    if (cache.size > CACHE_SIZE) cache.delete(cache.keys().next().value as string);
    value.catch(() => cache.delete(key));
    return value;
  };
}

export function parsed<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  throw new InputError(error.issues.map(({ path, message }) => ({ key: path.join("."), message })));
}

function refusalOf(findings: readonly Finding[]): InputError {
  return new InputError(findings.filter(stopsCompiling).map(({ path, message }) => ({ key: dotted(path), message })));
}

async function compileSource(text: string): Promise<Build> {
  const { scenario, ...questions } = parsed(sourceSchema, JSON.parse(text));
  if ("extends" in scenario) throw new InputError({ key: "extends", message: "a job's scenario must be merged" });
  if (sheetsNamedIn(scenario).length > 0)
    throw new InputError({ key: "from", message: "a job's scenario must have its sheets written out" });
  const model = await modelOf([{ name: "", data: scenario }]);
  const { document, findings } = await interruptible(() => validate(scenario, model.schema));
  if (!document || findings.some(stopsCompiling)) throw refusalOf(findings);
  const built = await interruptible(() => build(document, model, questions));
  if (!built.compiled) throw refusalOf(built.findings);
  return built.compiled;
}

/** `whileBusy` wraps each compilation, during which this thread can do nothing else. */
export function createRebuilder(
  whileBusy: (compile: () => Promise<Build>) => Promise<Build>,
): (name: string, read: ReadPart) => Promise<Rebuilt> {
  const [builds, seeded, jobs] = [createCache<Build>(), createCache<Job>(), createCache<Rebuilt>()];

  async function rebuild(text: string, read: ReadPart): Promise<Rebuilt> {
    const { source, seed, numbers = {}, redrawn = [], starts, fingerprint } = parsed(recipeSchema, JSON.parse(text));
    const compiled = await builds(source, async () => {
      const found = await read(source);
      if (hashOf(found) !== source) throw new Error("its scenario is not the one that its hash names");
      return whileBusy(() => compileSource(found));
    });
    const plain = await seeded(`${source} ${seed}`, () => createJob(compiled, seed));
    const varied = withRedrawn(variantJob(plain, withNumbers(compiled, numbers)), compiled, seed, redrawn);
    const blocks = starts?.map((block) => new Uint8Array(Buffer.from(block, "base64")));
    const started = (job: Job): Job => (blocks ? withStarts(job, blocks) : job);
    if (fingerprintOf(started(varied)) !== fingerprint)
      throw new Error("it compiles differently here; install the same build of Tickwright at both ends");
    return { job: started(await withStrategies(varied)), compiled };
  }

  return (name, read) => jobs(name, async () => rebuild(await read(name), read));
}
