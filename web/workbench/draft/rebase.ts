// Carries the edits of a text over to a later version of it, as when a preset is retuned or a file changes on disk.
import { applyPatch, createPatch, OMIT_HEADERS, parsePatch } from "diff";
import {
  dotted,
  InputError,
  isTable,
  isWithin,
  problemsOf,
  readLayer,
  type Span,
  syntaxOf,
  type Table,
  type Value,
  valueAt,
  withValue,
} from "../../../src/page/scenario.ts";

/** Past this many changed lines, finding the shortest patch takes longer than it is worth. */
const MAX_PATCHED_LINES = 2000;

/** A list counts as one value, as it does in merging. */
export interface Change {
  path: string[];
  /** Absent if the key was removed. */
  value?: unknown;
  /** True if the key was added. */
  isNew?: boolean;
}

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Undefined if the text cannot be parsed. */
export function dataOf(name: string, text: string): Promise<Table | undefined> {
  return readLayer(name, text).then(
    ({ data }) => data,
    (error) => void problemsOf(error),
  );
}

export function changesBetween(before: Table, after: Table, within: string[] = []): Change[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key): Change[] => {
    const [path, old, value] = [[...within, key], valueAt(before, [key]), valueAt(after, [key])];
    if (isTable(old) && isTable(value)) return changesBetween(old, value, path);
    if (isSame(old, value)) return [];
    if (old === undefined) return [{ path, value, isNew: true }];
    return isTable(old) && value !== undefined ? [{ path }, { path, value, isNew: true }] : [{ path, value }];
  });
}

/** A unified diff with one line of context, unless too much has changed. */
export function patchBetween(before: string, after: string): string | undefined {
  const options = { context: 1, headerOptions: OMIT_HEADERS, maxEditLength: MAX_PATCHED_LINES };
  return createPatch("", before, after, undefined, undefined, options);
}

/**
 * The patch brings comments and layout, but its context may fit a key of the same name in another table. So a hunk is
 * taken only if it touches nothing but the changed keys, and the values are then set by their paths.
 */
export async function rebased(
  name: string,
  onto: string,
  patch: string,
  changes: readonly Change[],
): Promise<{ text: string; failed: Change[] }> {
  const original = (await dataOf(name, onto)) ?? {};
  async function changesIn(text: string | false): Promise<Change[] | undefined> {
    const data = text === false ? undefined : await dataOf(name, text);
    return data && changesBetween(original, data);
  }
  const isAsked = ({ path }: Change): boolean => changes.some((one) => isWithin(dotted(path), dotted(one.path)));

  const whole = applyPatch(onto, patch);
  const made = await changesIn(whole);
  if (whole !== false && isSame(made, changes)) return { text: whole, failed: [] };

  let text = onto;
  const [parsed] = parsePatch(patch);
  // From the end, so that no hunk moves the lines of the next.
  for (const hunks of [parsed.hunks, ...parsed.hunks.toReversed().map((hunk) => [hunk])]) {
    const patched = applyPatch(text, { ...parsed, hunks });
    if (patched === false || !(await changesIn(patched))?.every(isAsked)) continue;
    text = patched;
    if (hunks === parsed.hunks) break;
  }

  const failed: Change[] = [];
  for (const change of changes) {
    try {
      text = await withChange(name, text, change);
    } catch (error) {
      problemsOf(error);
      failed.push(change);
    }
  }
  return { text, failed };
}

/** A bare number stands for one of these keys of a table, as `hp = 5` does for `hp = { start = 5 }`. */
const BARE_KEYS = ["start", "value"];

/** Throws an InputError if the text has no place for it. */
export async function withChange(name: string, text: string, { path, value }: Change): Promise<string> {
  const { data } = await readLayer(name, text);
  const [current, parent] = [valueAt(data, path), valueAt(data, path.slice(0, -1))];
  if (isSame(current, value)) return text;
  if (value === undefined) return withoutKey(name, text, data, path);

  if (isTable(value) && Object.keys(value).length > 0 && (current === undefined || isTable(current))) {
    let filled = text;
    for (const key of Object.keys(value))
      filled = await withChange(name, filled, { path: [...path, key], value: value[key] });
    return filled;
  }
  const inner = BARE_KEYS.filter((key) => valueAt(current, [key]) !== undefined).slice(0, 1);
  const isBare = parent !== undefined && !isTable(parent) && BARE_KEYS.includes(path[path.length - 1]);
  return withValue(name, text, isBare ? path.slice(0, -1) : [...path, ...inner], value as Value);
}

async function withoutKey(name: string, text: string, data: Table, path: string[]): Promise<string> {
  const spans: Span[] = [];
  await (await syntaxOf(name)).visit(text, (found, span) => {
    if (isWithin(dotted(found), dotted(path))) spans.push(span);
  });
  let start = 0;
  const lines = text.split("\n").filter((line) => {
    const [from, to] = [start, start + line.length];
    start = to + 1;
    return !spans.some(({ key, end }) => key <= to && end > from);
  });

  // Its lines may hold other keys too. The table around it is then written again without it.
  const left = await dataOf(name, lines.join("\n"));
  const parentPath = path.slice(0, -1);
  const { [path[path.length - 1]]: _, ...others } = valueAt(data, parentPath) as Table;
  const removed = left && changesBetween(data, left);
  if (removed?.length === 1 && isSame(valueAt(left, parentPath) ?? {}, others)) {
    if (removed[0].path.length >= parentPath.length) return lines.join("\n");
  }
  if (parentPath.length > 0) return withValue(name, text, parentPath, others as Value);
  throw new InputError({ file: name, key: dotted(path), message: "this can be removed only in the text" });
}
