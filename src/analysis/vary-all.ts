// Makes inputs of a scenario's plain numbers, for one that does not say what is uncertain.
import { type Loaded, reload } from "../engine/load.ts";
import { statedValue } from "../engine/variants.ts";
import type { Slot } from "../rules/compilation.ts";
import { unknownAmong } from "../scenario/closest.ts";
import { dotted, isWithin, prefixes } from "../scenario/data.ts";
import { grouped } from "../scenario/limits.ts";
import { canonicalPath, shortPath } from "../scenario/merge.ts";
import { InputError } from "../scenario/problem.ts";

/** What `varyAll` did. */
export interface Varied {
  /** How far each number moved either way, as a share of its value. */
  share: number;
  count: number;
  /** Tables that were left alone because they hold too many numbers, with how many. */
  skipped: Record<string, number>;
}

/** With more, a default batch would show little but noise. */
const MAX_UNASKED = 400;
const MAX_VARIED = 2000;

/** These name or order something, and measure nothing: a table's keys, an ending's priority, a decision's bounds. */
const NOT_AMOUNTS = /^(tables\.[^.]+\.\d+\.0|endings\.[^.]+\.priority|decisions\.[^.]+\.sets\..*)$/;
const VAR = /(^|\.)vars\./;

/** Draws each number evenly within `share` of its value. `only` narrows that to some paths and all beneath them. */
export async function varyAll(
  loaded: Loaded,
  share: number,
  only?: readonly string[],
): Promise<{ loaded: Loaded; varied: Varied }> {
  const all = drawsFor(loaded, share);
  const skipped = only ? [] : tablesToSkip(all.map(([path]) => path));
  const isSkipped = (path: string): boolean => skipped.some(([table]) => isWithin(path, table));
  const chosen = all.filter(([path]) => only?.some((prefix) => isWithin(path, prefix)) ?? !isSkipped(path));

  const unmatched = only?.find((prefix) => !chosen.some(([path]) => isWithin(path, prefix)));
  if (unmatched !== undefined) throw new InputError({ key: "only", message: explainUnmatched(loaded, unmatched) });
  if (chosen.length > MAX_VARIED) {
    const message = `${grouped(chosen.length)} numbers pass the limit of ${grouped(MAX_VARIED)}; name some with --only`;
    throw new InputError({ key: "vary-all", message });
  }
  return {
    loaded: await reload(loaded, [{ name: "vary-all", data: { uncertain: Object.fromEntries(chosen) } }]),
    varied: { share, count: chosen.length, skipped: Object.fromEntries(skipped) },
  };
}

/** A number that is drawn already keeps its own draw. */
function drawsFor({ compiled }: Loaded, share: number): [path: string, formula: string][] {
  const drawn = new Set(compiled.columns.inputs.map(canonicalPath));
  return [...compiled.slots].flatMap(([path, slot]): [string, string][] => {
    if (drawn.has(path) || NOT_AMOUNTS.test(path)) return [];
    const formula = drawAround(path, slot, statedValue(compiled, slot), share);
    return formula ? [[shortPath(path), formula]] : [];
  });
}

/** Undefined if the number cannot move: it is zero, or a whole number too small for this share to change. */
function drawAround(path: string, { range }: Slot, value: number, share: number): string | undefined {
  const reach = Math.abs(value) * share;
  const [low, high] = [Math.max(range.low, value - reach), Math.min(range.high, value + reach)].map(
    (end) => +end.toPrecision(12),
  );
  if (!(low < high && Number.isFinite(high - low))) return undefined;
  // A var that starts whole is often a flag, a place or a count, which rules test for equality.
  const counts = VAR.test(path) && Number.isSafeInteger(value);
  if ((range.whole || counts) && value - low <= 0.5 && high - value <= 0.5) return undefined;
  return counts ? `round(uniform(${low}, ${high}))` : `uniform(${low}, ${high})`;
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
  return `nothing under ${prefix} can move by this share: its numbers are zero, small whole numbers, or drawn already`;
}
