// Makes inputs of a scenario's plain numbers, for one that does not say what is uncertain.

import { isUserDefined } from "../../batch/discrete.ts";
import { findFlagsAndCounts, type Role } from "../../batch/flags.ts";
import { Outputs } from "../../batch/outputs.ts";
import type { Plan } from "../../batch/run.ts";
import type { Host } from "../../engine/batch.ts";
import { type Loaded, reload } from "../../engine/load.ts";
import { statedValue } from "../../engine/variants.ts";
import type { Context } from "../../request/command.ts";
import type { Slot } from "../../rules/compilation.ts";
import { unknownAmong } from "../../scenario/closest.ts";
import { dotted, isWithin, prefixes } from "../../scenario/data.ts";
import { grouped } from "../../scenario/limits.ts";
import { canonicalPath, shortPath } from "../../scenario/merge.ts";
import { InputError } from "../../scenario/problem.ts";

type Reason = "flags" | "counts" | "zeros";

interface Candidate {
  path: string;
  value: number;
  range: Slot["range"];
}

/** What `varyAll` did. */
export interface Varied {
  /** How far each number moved either way, as a share of its value. */
  share: number;
  count: number;
  /** Tables that were left alone because they hold too many numbers, with how many. */
  skipped: Record<string, number>;
  /** The numbers that were left alone, by why: flags, counts too small for the share to change, and zeros. */
  leftOut: Record<Reason, string[]>;
}

/** With more, a default batch would show little but noise. */
const MAX_UNASKED = 400;
const MAX_VARIED = 2000;

/** These name or order something, and measure nothing: a table's keys, an ending's priority, a decision's bounds. */
const NOT_AMOUNTS = /^(tables\.[^.]+\.\d+\.0|endings\.[^.]+\.priority|decisions\.[^.]+\.sets\..*)$/;
const VAR = /(^|\.)vars\./;

/** Draws each number evenly within `share` of its value. `only` narrows that to some paths and all beneath them. */
export async function varyAll(
  host: Host,
  loaded: Loaded,
  plan: Plan,
  { metric, share, only, name }: { metric: string; share: number; only?: readonly string[] } & Pick<Context, "name">,
): Promise<{ loaded: Loaded; varied: Varied }> {
  const movable = (numbers: readonly Candidate[], roles = new Map<string, Role>()): [string, string][] =>
    numbers.flatMap((number): [string, string][] => {
      const formula = drawAround(number, share, roles.get(number.path));
      return formula ? [[shortPath(number.path), formula]] : [];
    });
  const all = candidatesOf(loaded);
  const skipped = only ? [] : tablesToSkip(movable(all).map(([path]) => path));
  const isChosen = (path: string): boolean =>
    only?.some((prefix) => isWithin(path, prefix)) ?? !skipped.some(([table]) => isWithin(path, table));
  const chosen = all.filter(({ path }) => isChosen(shortPath(path)));
  const { length } = movable(chosen);
  if (length > MAX_VARIED) {
    const message = `${grouped(length)} numbers pass the limit of ${grouped(MAX_VARIED)}; name some with ${name("only")}`;
    throw new InputError({ field: "varyAll", message });
  }

  const suspects = chosen.filter((one) => isUserDefined(one.path) && drawAround(one, share));
  const measured = suspects.length > 0 ? (await Outputs.of(loaded, [metric])).loaded : loaded;
  const roles = await findFlagsAndCounts(host, measured.compiled, plan, suspects, share);
  const draws = new Map(movable(chosen, roles));
  const leftOut: Varied["leftOut"] = { flags: [], counts: [], zeros: [] };
  for (const { path, value } of chosen.filter((one) => !draws.has(shortPath(one.path))))
    leftOut[value === 0 ? "zeros" : roles.get(path) === "flag" ? "flags" : "counts"].push(shortPath(path));

  const unmatched = only?.find((prefix) => ![...draws.keys()].some((path) => isWithin(path, prefix)));
  if (unmatched !== undefined) throw new InputError({ field: "only", message: explainUnmatched(loaded, unmatched) });
  return {
    loaded: await reload(loaded, [{ name: "vary-all", data: { uncertain: Object.fromEntries(draws) } }]),
    varied: { share, count: draws.size, skipped: Object.fromEntries(skipped), leftOut },
  };
}

/** A number that is drawn already keeps its own draw. */
function candidatesOf({ compiled }: Loaded): Candidate[] {
  const drawn = new Set(compiled.columns.inputs.map(canonicalPath));
  return [...compiled.slots]
    .filter(([path, { cell }]) => !cell.of && !drawn.has(path) && !NOT_AMOUNTS.test(path))
    .map(([path, slot]) => ({ path, value: statedValue(compiled, slot), range: slot.range }))
    .filter(({ value }) => Number.isFinite(value));
}

/** Undefined if the number cannot move: it is zero, a flag, or a count too small for this share to change. */
function drawAround({ path, value, range }: Candidate, share: number, role?: Role): string | undefined {
  const reach = Math.abs(value) * share;
  const [low, high] = [Math.max(range.low, value - reach), Math.min(range.high, value + reach)].map(
    (end) => +end.toPrecision(12),
  );
  if (role === "flag" || !(low < high && Number.isFinite(high - low))) return undefined;
  // A var that starts whole is often a place or a count, though these runs may not show it.
  const isCount = role === "count" || (VAR.test(path) && Number.isSafeInteger(value));
  const step = range.step ?? (range.whole || isCount ? 1 : 0);
  if (value - low <= step / 2 && high - value <= step / 2) return undefined;
  return isCount ? `round(uniform(${low}, ${high}))` : `uniform(${low}, ${high})`;
}

/** The largest tables go first, since they hold content such as cards. `params` and the last table always stay. */
function tablesToSkip(paths: readonly string[]): [table: string, count: number][] {
  const sizes = new Map<string, number>();
  for (const [table] of paths.map((path) => path.split("."))) sizes.set(table, (sizes.get(table) ?? 0) + 1);
  let left = paths.length;
  return [...sizes]
    .sort(([, a], [, b]) => b - a)
    .filter(([table, size]) => {
      if (left <= MAX_UNASKED || left === size || table === "params") return false;
      left -= size;
      return true;
    });
}

function explainUnmatched({ compiled }: Loaded, prefix: string): string {
  const known = [...compiled.slots.keys()].flatMap((path) => prefixes(path.split(".")).map(dotted));
  if (!known.includes(prefix)) return unknownAmong("path", prefix, known);
  return `nothing under ${prefix} can move by this share: its numbers are zeros, flags, small counts, or drawn already`;
}
