// The address names what is on show: #scenario=journey/classic-balanced&runs=1000&seed=7
import { replay } from "../../../src/analysis/replay/command.ts";
import {
  BATCH_FIELDS,
  count,
  type RunRequest,
  readRequest as readCommand,
  readField,
  readSeed,
  run,
  seedText,
} from "../../../src/page/requests.ts";
import { InputError, LIMITS, unknown } from "../../../src/page/scenario.ts";
import { type Analysis, REQUEST_KEYS, type Request, readAnalysis, readRequest } from "./request.ts";

/** The odds along a replay: `odds` is the number of forks, and each `path=value` of `what-if` is set just before tick `at`. */
export interface OddsChoices {
  odds?: number;
  at?: number;
  "what-if"?: readonly string[];
}

/** How a replay is looked at. Whatever is left out is as the replay first shows it. */
export interface ReplayView {
  tick?: number;
  speed?: number;
  zoom?: number;
  /** The faction whose fog of war is shown, and the force whose orders are. */
  "seen-by"?: string;
  force?: string;
  /** The log's level of detail. */
  log?: string;
  /** The charted values, with commas between them. */
  values?: string;
  /** The value that is explained, and the one that a pair lays side over side. */
  why?: string;
  contrast?: string;
  /** The value that colours a map. */
  map?: string;
}

/** The replay of `run`, or that of a comparison's `pair`. */
export type ReplayKind = "run" | "pair";
export type ReplayViews = Partial<Record<ReplayKind, ReplayView>>;

/** The batch stops once every ending's rate, or the mean of one metric, is known to within `precision`. */
export interface PrecisionChoices {
  precision?: number;
  "precision-of"?: string;
  /** It is a share of that mean. */
  relative?: 1;
}

/** Left out, `runs` and `seed` are the scenario's own. `run` is the one being replayed. */
export interface Choices extends OddsChoices, PrecisionChoices {
  /** Under a precision, it is a cap. */
  runs?: number;
  seed?: string;
  /** It is shown in place of the results. */
  analysis?: Analysis;
  request?: Request;
  run?: number;
  views?: ReplayViews;
}

export interface Address extends Choices {
  scenario?: string;
  with?: readonly string[];
  variant?: string;
  /** A draft stored in this browser. */
  draft?: string;
  /** What a share link adds: see link.ts. */
  share?: string;
}

const BATCH_KEYS = [
  "scenario",
  "with",
  "variant",
  "draft",
  "runs",
  "precision",
  "precision-of",
  "relative",
  "seed",
] as const;
const ASKING_KEYS = [...BATCH_KEYS, "analysis", ...REQUEST_KEYS, "run", "odds", "what-if", "at"] as const;
const VIEW_COUNTS = ["tick", "speed", "zoom"] as const;
const VIEW_TEXTS = ["seen-by", "force", "log", "values", "why", "contrast", "map"] as const;
const VIEW_KEYS = [...VIEW_COUNTS, ...VIEW_TEXTS];
const KEYS = [...ASKING_KEYS, ...VIEW_KEYS, ...VIEW_KEYS.map((key) => `pair-${key}`), "share"];

const NEEDS = { odds: "run", "what-if": "odds", at: "what-if", relative: "precision-of" };

const MAX_ZOOMS = 100;
const TICK = count(0, LIMITS.ticks);
const NUMBERS = {
  runs: BATCH_FIELDS.runs,
  run: replay.fields.run,
  pair: replay.fields.run,
  at: replay.fields.at,
  odds: replay.fields.forks,
  tick: TICK,
  speed: TICK,
  zoom: count(0, MAX_ZOOMS),
};

/** A blank is no choice. Throws an InputError, which calls the field `name`. */
export function readSetting(key: keyof typeof NUMBERS, text: string, name: string = key): number | undefined {
  return text.trim() === "" ? undefined : readField(NUMBERS[key], text, name);
}

/** What `run` is asked for. A metric counts only once there is a precision. */
export function precisionRequest({ precision, "precision-of": metric, relative }: PrecisionChoices): RunRequest {
  return precision === undefined ? {} : { precision, metric, relative: relative && true };
}

/** Throws an InputError, which calls the field `name`. */
export function readPrecision(
  text: string,
  metric: string | undefined,
  isRelative: boolean,
  name = "precision",
): PrecisionChoices {
  const precision = text.trim() === "" ? undefined : readField(run.fields.precision, text, name);
  const choices: PrecisionChoices = { precision, "precision-of": metric, relative: isRelative ? 1 : undefined };
  readCommand(run, precisionRequest(choices), (option) => (option === "precision" ? name : `a ${option}`));
  return choices;
}

/** Those that a draft keeps. */
export function batchChoices({
  runs,
  seed,
  precision,
  "precision-of": metric,
  relative,
}: Choices): Pick<Choices, "runs" | "seed"> & PrecisionChoices {
  return { runs, precision, "precision-of": metric, relative, seed };
}

/** The replays that are open, each with what stands before its keys. */
function openReplays({ run: replayed, request }: Choices): [ReplayKind, prefix: string][] {
  const open = (["run", "pair"] as const).filter(
    (kind) => ({ run: replayed, pair: request?.pair })[kind] !== undefined,
  );
  return open.map((kind, index) => [kind, index === 0 ? "" : `${kind}-`]);
}

function readView(given: URLSearchParams, prefix: string): ReplayView {
  return Object.fromEntries([
    ...VIEW_COUNTS.map((key) => [key, readSetting(key, given.get(prefix + key) ?? "")]),
    ...VIEW_TEXTS.map((key) => [key, given.get(prefix + key) ?? undefined]),
  ]);
}

/** Throws an InputError. */
export function readAddress(hash: string): Address {
  const given = new URLSearchParams(hash.slice(1));
  const strays = [...given.keys()].filter((key) => !KEYS.some((known) => known === key));
  if (strays.length > 0) throw new InputError(strays.map((key) => ({ message: unknown("setting", key, KEYS) })));
  for (const [key, needed] of Object.entries(NEEDS))
    if (given.get(key) && !given.get(needed)) throw new InputError({ key, message: `this needs ${needed} too` });
  const number = (key: keyof typeof NUMBERS): number | undefined => readSetting(key, given.get(key) ?? "");
  const analysis = readAnalysis(given.get("analysis") ?? "");
  const request = readRequest(given, analysis);
  const seed = given.get("seed") ?? "";
  const address: Address = {
    scenario: given.get("scenario") || undefined,
    with: given.getAll("with"),
    variant: given.get("variant") || undefined,
    draft: given.get("draft") ?? undefined,
    runs: number("runs"),
    ...readPrecision(given.get("precision") ?? "", given.get("precision-of") || undefined, !!given.get("relative")),
    // A share link's seed was not typed, and may be a file's own text.
    seed: (given.has("share") ? seed : readField({ read: readSeed }, seed, "seed")) || undefined,
    analysis,
    request: analysis && { ...request, pair: number("pair") },
    run: number("run"),
    odds: number("odds"),
    "what-if": given.has("what-if") ? given.getAll("what-if") : undefined,
    at: number("at"),
    share: given.get("share") ?? undefined,
  };
  const views = openReplays(address).map(([kind, prefix]) => [kind, readView(given, prefix)]);
  return views.length > 0 ? { ...address, views: Object.fromEntries(views) } : address;
}

export function writeAddress(address: Address): string {
  const seed = address.share === undefined ? address.seed && seedText(address.seed) : address.seed;
  const values: Record<string, unknown> = { ...address, ...address.request, seed };
  const entries = [
    ...ASKING_KEYS.map((key) => [key, values[key]]),
    ...openReplays(address).flatMap(([kind, prefix]) =>
      VIEW_KEYS.map((key) => [prefix + key, address.views?.[kind]?.[key]]),
    ),
    ["share", address.share],
  ];
  const pairs = entries.flatMap(([key, value]) => [value ?? []].flat().map((one) => [`${key}`, `${one}`]));
  return `#${new URLSearchParams(pairs)}`.replace(/%(2C|2F|3A|3D)/g, decodeURIComponent);
}
