// Finds the flags and counts among a scenario's numbers, so that varying them does not break its game.
import type { Host } from "../engine/batch.ts";
import { LEAF_RUNS } from "../engine/chunk.ts";
import { createJob } from "../engine/job.ts";
import { type Numbers, variantJob, withNumbers } from "../engine/variants.ts";
import type { Compiled } from "../rules/compile.ts";
import { addsErrors, type Columns, differ, isSpike, jumps, NEARLY_HALF, nudgeFor, playColumns } from "./discrete.ts";
import type { Plan } from "./run.ts";

/** Any other value turns a flag off, or ends runs in error. A count matters only in whole steps. */
export type Role = "flag" | "count";

interface Suspect {
  path: string;
  value: number;
}

/** Some of the study's runs, which can be played with other numbers. */
interface Sample {
  base: Columns;
  play(numbers: Numbers): Promise<Columns>;
}

/** Most flags show in a few runs, which are quick to search. Later stretches find those that few runs read. */
const FIRST_RUNS = [LEAF_RUNS, 4 * LEAF_RUNS];
const STRETCH_RUNS = 16 * LEAF_RUNS;
const MAX_PROBE_RUNS = 16 * STRETCH_RUNS;

/** Each number is to vary within `share` of its value. Amounts are not in the result. */
export async function findFlagsAndCounts(
  host: Host,
  compiled: Compiled,
  { seed, runs, jobs, signal }: Plan,
  all: readonly Suspect[],
  share: number,
): Promise<Map<string, Role>> {
  const roles = new Map<string, Role>();
  const job = await createJob(compiled, seed);
  const sampleOf = async (firstRun: number, most: number): Promise<Sample> => {
    const stretch = { firstRun, runs: Math.min(most, runs - firstRun), jobs, signal };
    const play = (numbers: Numbers): Promise<Columns> => {
      const variant = withNumbers(compiled, numbers);
      return playColumns(host, variantJob(job, variant), variant, stretch);
    };
    return { base: await play({}), play };
  };

  let suspects = all;
  for (let firstRun = 0; firstRun < Math.min(runs, MAX_PROBE_RUNS) && suspects.length > 0; firstRun += STRETCH_RUNS) {
    const stretch = await sampleOf(firstRun, STRETCH_RUNS);
    const sizes = firstRun === 0 ? FIRST_RUNS.filter((size) => size < runs) : [];
    for (const size of [...sizes, STRETCH_RUNS]) {
      const sample = size === STRETCH_RUNS ? stretch : await sampleOf(0, size);
      const examined = new Set<string>();
      for (const sign of [1, -1]) {
        const open = suspects.filter(({ path }) => !roles.has(path));
        for await (const changer of changersAmong(open, sign, sample)) {
          const role = await roleOf(changer, share, sample, stretch);
          if (role) roles.set(changer.path, role);
          examined.add(changer.path);
        }
      }
      suspects = suspects.filter(({ path }) => !examined.has(path));
    }
  }
  return roles;
}

/** A number whose nudge toward `sign` changes the game, with the harmless nudges of `others` in place. */
interface Changer extends Suspect {
  sign: number;
  nudged: Columns;
  others: Numbers;
}

/** Nudges many numbers at once, and halves a group only if the game changes, so a few batches clear hundreds. */
function changersAmong(suspects: readonly Suspect[], sign: number, { base, play }: Sample): AsyncGenerator<Changer> {
  // No two get the same nudge, or `a == b` would still hold.
  const nudges = suspects.map(({ path, value }, index) => [
    path,
    value + sign * nudgeFor(value) * (1 + index / suspects.length),
  ]);
  // Cleared numbers stay nudged, or neither half of `a == 1 or b == 1` would show.
  let cleared: Numbers = {};
  async function* examine(first: number, end: number): AsyncGenerator<Changer> {
    if (first === end) return;
    const numbers = { ...cleared, ...Object.fromEntries(nudges.slice(first, end)) };
    const nudged = await play(numbers);
    if (!differ(base, nudged)) cleared = numbers;
    else if (end - first === 1) yield { ...suspects[first], sign, nudged, others: cleared };
    else {
      yield* examine(first, (first + end) >> 1);
      yield* examine((first + end) >> 1, end);
    }
  }
  return examine(0, suspects.length);
}

/** Undefined for an amount that merely ties with another. It showed in `sample`, and `stretch` tells a jump from luck. */
async function roleOf(changer: Changer, share: number, sample: Sample, stretch: Sample): Promise<Role | undefined> {
  const { path, value, sign, nudged, others } = changer;
  const [isWhole, reach, nudge] = [Number.isInteger(value), Math.abs(value) * share, nudgeFor(value)];
  const playAt = ({ play }: Sample, other: number): Promise<Columns> => play({ ...others, [path]: other });
  /** True if the game jumps on this side of the value, and then stays much the same for so many steps. */
  const staysFor = async (side: number, steps: number): Promise<boolean> => {
    const far = value + side * steps * (isWhole ? 1 : Math.abs(value) / 10);
    return jumps(stretch.base, await playAt(stretch, value + side * nudge), await playAt(stretch, far)).includes(true);
  };

  const isTested = isSpike(sample.base, await playAt(sample, value - sign * nudge), nudged);
  if (isTested && (await staysFor(1, 1)) && (await staysFor(-1, 1))) return "flag";
  // A number that can vary by whole steps loses nothing by it, so only a smaller one must prove to be a count.
  if (!isWhole || !(isTested || reach >= 1 || (await staysFor(sign, Math.min(reach, NEARLY_HALF))))) return undefined;

  // An index or a table's key may have no neighbour to move to.
  for (const distance of reach > 0.5 && addsErrors(sample.base, nudged) ? [-reach, -1, 1, reach] : [])
    if (addsErrors(stretch.base, await playAt(stretch, Math.round(value + distance)))) return "flag";
  return "count";
}
