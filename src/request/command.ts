// A command is a request's fields and what to do with them. The command line, the page and the library share it.
import { type Plan, type Progress, seedOf } from "../batch/run.ts";
import type { Host } from "../engine/batch.ts";
import type { Loaded } from "../engine/load.ts";
import { seed } from "../rules/schema.ts";
import type { Sources } from "../scenario/extends.ts";
import { LIMITS } from "../scenario/limits.ts";
import { InputError, type Problem, problemsOf } from "../scenario/problem.ts";
import { unknown } from "../scenario/suggest.ts";
import { count, type Kind } from "./fields.ts";

export interface Field<Value> extends Kind<Value> {
  help: string;
  /** Its flag, and its key in an address. The default is the option's name, with hyphens between its words. */
  flag?: string;
  isRequired?: boolean;
}

export type Fields<Request> = { [Key in keyof Request]-?: Field<NonNullable<Request[Key]>> };

/** What every command that plays runs can be asked. */
export interface BatchRequest {
  /** These two default to the scenario's own. */
  runs?: number;
  seed?: number | string;
  /** Threads to use. No result depends on it. */
  jobs?: number;
}

/** A field in the words of one surface, such as `--vary-all`, `Vary all` or `varyAll`. */
export type Naming = (option: string, flag: string) => string;

/** What a surface lends to a command. */
export interface Surface {
  host: Host;
  /** For an overlay that a request names. */
  sources: Sources;
  naming: Naming;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface Context extends Surface, Pick<Plan, "onSolving"> {
  /** For messages that mention a field. */
  name(option: string): string;
  /** The request's size and seed, or else this scenario's. */
  planFor(loaded: Loaded): Plan;
}

/** What a command finds. It may add what its charts need. */
export interface Outcome<Result = unknown> {
  /** What `--json` prints, and the library gives. */
  result: Result;
  /** Of a scenario that the command made. */
  warnings?: readonly Problem[];
}

export interface Command<Request, Found extends Outcome, Hooks = unknown> {
  name: string;
  summary: string;
  /** Its scenarios, as `--help` shows them. */
  operands: string;
  fields: Fields<Request>;
  /** True if it may make use of a setting that its scenarios, as they were given, do not. It then checks them itself. */
  altersScenarios?: boolean;
  /** True if it takes no runs, seed or jobs. */
  playsNoRuns?: boolean;
  /** Refuses fields that contradict each other. */
  check?(request: Request, name: Context["name"]): Problem | undefined;
  run(scenarios: readonly Loaded[], request: Request & BatchRequest, context: Context & Hooks): Promise<Found>;
}

/** What describes a command, as against running it. */
export type Signature<Request> = Omit<Command<Request, never>, "run">;

export const BATCH_FIELDS: Fields<BatchRequest> = {
  runs: { ...count(1, LIMITS.runs), help: "the number of runs" },
  seed: {
    placeholder: "seed",
    help: "a whole number or any text",
    read(given) {
      const { data } = seed.safeParse(given);
      if (data === undefined) throw new InputError({ message: "expected a whole number or text" });
      return data;
    },
  },
  jobs: { ...count(1, LIMITS.workers), help: "threads to use; no result depends on it" },
};

type AnyFields = Record<string, Field<unknown>>;

export function flagOf(option: string, { flag }: Partial<Field<unknown>> = {}): string {
  return flag ?? option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function namer(fields: AnyFields, naming: Naming): Context["name"] {
  return (option) => naming(option, flagOf(option, fields[option]));
}

function named(problems: readonly Problem[], name: Context["name"]): InputError {
  return new InputError(
    problems.map(({ field, ...problem }) =>
      field === undefined ? problem : { ...problem, key: `${name(field)} ${problem.key ?? ""}`.trim() },
    ),
  );
}

/** `given` holds values or their texts, by option. Throws an InputError that lists every problem. */
function readFields<Request>(fields: Fields<Request>, given: object, naming: Naming): Request {
  const known = fields as AnyFields;
  const problems: Problem[] = [];
  const request: Record<string, unknown> = {};
  for (const [option, field] of Object.entries(known)) {
    const value = (given as Record<string, unknown>)[option];
    try {
      if (value !== undefined) request[option] = field.read(value);
      else if (field.isRequired) problems.push({ field: option, message: "this must be given" });
    } catch (error) {
      problems.push(...problemsOf(error).map((problem) => ({ ...problem, field: option })));
    }
  }
  for (const key of Object.keys(given).filter((option) => !Object.hasOwn(known, option)))
    problems.push({ key, message: unknown("option", key, Object.keys(known)) });
  if (problems.length > 0) throw named(problems, namer(known, naming));
  return request as Request;
}

/** Throws an InputError, which calls the field `name`. */
export function readField<Value>(kind: { read(text: string): Value }, text: string, name: string): Value {
  try {
    return kind.read(text);
  } catch (error) {
    throw new InputError(problemsOf(error).map((problem) => ({ ...problem, key: name })));
  }
}

export function readRequest<Request>(
  { fields, check, playsNoRuns }: Signature<Request>,
  given: object,
  naming: Naming,
): Request & BatchRequest {
  const all = { ...(!playsNoRuns && BATCH_FIELDS), ...fields } as Fields<Request & BatchRequest>;
  const request = readFields(all, given, naming);
  const name = namer(all as AnyFields, naming);
  const problem = check?.(request, name);
  if (problem) throw named([problem], name);
  return request;
}

export async function runRequest<Request, Found extends Outcome, Hooks>(
  command: Command<Request, Found, Hooks>,
  scenarios: readonly Loaded[],
  request: Request & BatchRequest,
  surface: Surface & NoInfer<Hooks>,
): Promise<Found> {
  const { signal, naming } = surface;
  // A study solves between its batches, and its count of runs must not fall back meanwhile.
  let played: Progress = { done: 0, runs: 1 };
  const onProgress =
    surface.onProgress &&
    ((progress: Progress): void => {
      played = { done: progress.done, runs: progress.runs };
      surface.onProgress?.(progress);
    });
  const onSolving: Context["onSolving"] = (solving) => surface.onProgress?.({ ...played, solving });
  const name = namer(command.fields as AnyFields, naming);
  const planFor = (loaded: Loaded): Plan => ({
    runs: request.runs ?? loaded.document.run.runs,
    seed: seedOf(loaded, request.seed),
    jobs: request.jobs,
    signal,
    onProgress,
    onSolving,
  });
  try {
    return await command.run(scenarios, request, { ...surface, name, planFor, onProgress, onSolving });
  } catch (error) {
    throw named(problemsOf(error), name);
  }
}
