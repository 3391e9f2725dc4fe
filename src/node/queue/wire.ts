// What travels: a job's scenario and recipe as JSON, a task for each chunk, and the chunk as bytes.
import { createHash, randomUUID } from "node:crypto";
import * as z from "zod";
import { type Chunk, HASH_BYTES, LEAF_RUNS } from "../../engine/chunk.ts";
import type { Job } from "../../engine/job.ts";
import type { Recipe } from "../../engine/recipe.ts";
import type { Trials } from "../../engine/trials.ts";
import { LIMITS } from "../../scenario/limits.ts";

export const FORMAT = 1;

/** The data of a BullMQ job. `recipe` names one of the client's parts. */
export const taskSchema = z.object({
  format: z.literal(FORMAT),
  engine: z.string(),
  client: z.string(),
  recipe: z.string(),
  firstRun: z.int().min(0).max(LIMITS.runs),
  runs: z.int().min(1).max(LIMITS.runs),
  /** Asks for a deck's trials in these runs, instead of their chunk. */
  trials: z
    .object({
      cards: z.array(z.object({ tally: z.int().min(0), until: z.int() })),
      row: z.int().min(0),
      hasOwnRuns: z.boolean(),
    })
    .optional(),
});
export type Task = z.infer<typeof taskSchema>;

export const sourceSchema = z.strictObject({
  scenario: z.record(z.string(), z.unknown()),
  change: z.record(z.string(), z.number()).optional(),
  where: z.string().optional(),
  measures: z.array(z.string()).optional(),
  players: z.array(z.string()).optional(),
});

/** `source` names another part, by its hash. */
export const recipeSchema = z.strictObject({
  source: z.string(),
  seed: z.string(),
  numbers: z.record(z.string(), z.number()).optional(),
  redrawn: z.array(z.int().min(0)).optional(),
  starts: z.array(z.string()).optional(),
  fingerprint: z.string(),
});

export function hashOf(...parts: readonly (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}

/** A worker must arrive at the very memory and keys that the client has, or its runs would be other runs. */
export function fingerprintOf({ placement, keys, formulaCount, width }: Job): string {
  const segments = placement.segments.map(({ address, bytes }) => `${address} ${hashOf(bytes)}`);
  return hashOf(`${[formulaCount, width, placement.end, segments]}`, keys);
}

/** Keeps the sign of a zero, which `JSON.stringify` drops and `JSON.parse` reads. */
export function exactJson(value: object): string {
  const placeholder = randomUUID();
  return JSON.stringify(value, (_, item) => (Object.is(item, -0) ? placeholder : item)).replaceAll(
    `"${placeholder}"`,
    "-0",
  );
}

export function recipeText(job: Job, { starts, ...recipe }: Recipe, source: string): string {
  const encoded = starts?.map((block) => Buffer.from(block).toString("base64"));
  return exactJson({ ...recipe, source, starts: encoded, fingerprint: fingerprintOf(job) });
}

/** A line of JSON, then the chunk's arrays. `id` is that of its BullMQ job. */
export interface Reply {
  id: string;
  refusal?: string;
  rest?: Pick<Chunk, "faults" | "milliseconds">;
  tried?: Omit<Trials, "columns">;
  body: Buffer;
}

export function encodeRefusal(id: string, refusal: string): Buffer {
  return Buffer.from(`${JSON.stringify({ id, refusal })}\n`);
}

export function encodeChunk(id: string, { columns, tallies, leaves, faults, milliseconds }: Chunk): Buffer {
  const head = Buffer.from(`${JSON.stringify({ id, rest: { faults, milliseconds } })}\n`);
  return Buffer.concat([head, ...[columns, tallies, leaves].map(({ buffer }) => new Uint8Array(buffer))]);
}

export function encodeTrials(id: string, { columns, ...tried }: Trials): Buffer {
  return Buffer.concat([Buffer.from(`${JSON.stringify({ id, tried })}\n`), new Uint8Array(columns.buffer)]);
}

export function trialsOf({ tried, body }: Reply, { width }: Job): Trials {
  if (!tried || body.length !== 8 * width * tried.runs)
    throw new Error("a worker's reply was not the trials asked for");
  return { ...tried, columns: new Float64Array(new Uint8Array(body).buffer) };
}

export function decodeReply(bytes: Buffer): Reply {
  const end = bytes.indexOf("\n");
  return { ...JSON.parse(bytes.toString("utf8", 0, end)), body: bytes.subarray(end + 1) };
}

export function chunkOf({ rest, body }: Reply, { width, tallyCount }: Job, { firstRun, runs }: Task): Chunk {
  const columns = new Float64Array(width * runs);
  const tallies = new Float64Array(2 * tallyCount);
  const leaves = new Uint8Array(HASH_BYTES * Math.ceil(runs / LEAF_RUNS));
  if (!rest || body.length !== columns.byteLength + tallies.byteLength + leaves.byteLength)
    throw new Error("a worker's reply was not the chunk asked for");
  let read = 0;
  for (const { buffer } of [columns, tallies, leaves]) read += body.copy(new Uint8Array(buffer), 0, read);
  return { ...rest, firstRun, runs, columns, tallies, leaves };
}
