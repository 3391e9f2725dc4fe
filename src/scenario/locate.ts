import { interruptible } from "../common/interruptible.ts";
import { dotted, isTable, type Path, prefixes, valueAt } from "./data.ts";
import { characterHint, withHint } from "./hints.ts";
import type { Layer } from "./layer.ts";
import { bareKeyAt } from "./merge.ts";
import { visitOutline } from "./outline.ts";
import { type Finding, MAX_FINDINGS, type Problem } from "./problem.ts";
import { linesOf } from "./script.ts";
import { offsetInSpelling } from "./spelling.ts";
import { placesIn, syntaxOf } from "./syntax.ts";
import { type Found, type Span, SyntaxFault } from "./syntaxes/parser.ts";

interface Origin {
  layer: Layer;
  /** As that layer spells it. */
  path: Path;
  /** For a line of a script: its number among the statements of the string at `path`. */
  statement?: number;
}

/** The last layer that gives this path. */
export function originOf(path: Path, layers: readonly Layer[]): Origin | undefined {
  const last = path.at(-1);
  const mayBeBare = path.length > 2 && last === bareKeyAt(dotted(path.slice(0, -1)));
  for (const layer of layers.toReversed()) {
    if (valueAt(layer.data, path) !== undefined) return { layer, path };
    if (typeof last === "number" && typeof valueAt(layer.data, path.slice(0, -1)) === "string")
      return { layer, path: path.slice(0, -1), statement: last };
    const bare = mayBeBare ? valueAt(layer.data, path.slice(0, -1)) : undefined;
    if (bare !== undefined && !isTable(bare)) return { layer, path: path.slice(0, -1) };
  }
  return undefined;
}

/** The origin's path from the top of its text. */
export function pathInText({ layer, path }: Origin): Path {
  return [...(layer.within ?? []), ...path];
}

/** The text at the origin, and where in it the formula or statement starts. */
function textAt({ layer, path, statement }: Origin): { value: string; start: number } {
  const value = `${valueAt(layer.data, path)}`;
  return { value, start: statement === undefined ? 0 : (linesOf(value)[statement]?.start ?? 0) };
}

/** The place among the layers of the last that gives this path, or -1. */
function rankIn(layers: readonly Layer[], path: Path): number {
  return layers.lastIndexOf(originOf(path, layers)?.layer as Layer);
}

export function isOverridden({ yields, path, related = [] }: Finding, layers: readonly Layer[]): boolean {
  return yields === true && related.some((other) => rankIn(layers, other) > rankIn(layers, path));
}

type Place = Omit<Problem, "message">;

/** Undefined if no layer sets the path. `offset` is a place within its text. */
type Locator = (path: Path, atKey?: boolean, offset?: number) => Place | undefined;

/** The first span of each of these dotted paths. */
async function spansIn({ name, text = "", outline = [] }: Layer, wanted: Set<string>): Promise<Map<string, Span>> {
  const spans = new Map<string, Span>();
  const found: Found = (path, span) => {
    const key = dotted(path);
    if (wanted.has(key) && !spans.has(key)) spans.set(key, span);
  };
  const syntax = await syntaxOf(name);
  try {
    await interruptible(() => (outline.length > 0 ? visitOutline(outline, found) : syntax.visit(text, found)));
  } catch (error) {
    // The parser lets a few malformed dates through. The problem is still reported, by its key.
    if (!(error instanceof SyntaxFault)) throw error;
  }
  return spans;
}

/** Traces these paths of the merged scenario back to the files that set them, with one pass over each. */
export async function locatorOf(paths: readonly Path[], layers: readonly Layer[]): Promise<Locator> {
  const wanted = new Map<Layer, Set<string>>();
  for (const path of paths) {
    const origin = originOf(path, layers);
    if (origin?.layer.text === undefined || origin.layer.cells) continue;
    const keys = wanted.get(origin.layer) ?? new Set();
    for (const prefix of prefixes(pathInText(origin))) keys.add(dotted(prefix));
    wanted.set(origin.layer, keys);
  }
  const files = new Map<Layer, { spans: Map<string, Span>; placeAt: ReturnType<typeof placesIn> }>();
  for (const [layer, keys] of wanted)
    files.set(layer, { spans: await spansIn(layer, keys), placeAt: placesIn(layer.text ?? "") });

  return (path, atKey = false, offset) => {
    const origin = originOf(path, layers);
    if (!origin) return undefined;
    const { name, text = "", cells } = origin.layer;
    if (cells) return cells.placeOf(origin.path);
    const file = files.get(origin.layer);
    if (!file) return { file: name };

    // What a YAML alias brings in has no span of its own, so the alias stands for it.
    const span = prefixes(pathInText(origin))
      .map((prefix) => file.spans.get(dotted(prefix)))
      .find(Boolean);
    if (!span) return text === "" ? { file: name } : { file: name, line: 1, column: 1 };
    if (atKey) return { file: name, ...file.placeAt(span.key) };
    const isWithin = (offset ?? origin.statement) !== undefined && file.spans.has(dotted(pathInText(origin)));
    const { value, start } = isWithin ? textAt(origin) : { value: "", start: 0 };
    const within = isWithin ? offsetInSpelling(text.slice(span.value, span.end), value, start + (offset ?? 0)) : 0;
    return { file: name, ...file.placeAt(span.value + within) };
  };
}

/** A look-alike character in the key or the text at fault, which the message alone would not give away. */
function lookAlike({ path, atKey, offset, warning }: Finding, layers: readonly Layer[]): string {
  const origin = warning ? undefined : originOf(path, layers);
  const culprit = origin && (atKey ? origin.path.at(-1) : valueAt(origin.layer.data, origin.path));
  if (!origin || typeof culprit !== "string") return "";
  return characterHint(offset === undefined ? culprit : culprit.charAt(textAt(origin).start + offset));
}

/** Problems in the order of their files and lines. A missing key is reported at the table that lacks it. */
export async function locate(findings: readonly Finding[], layers: readonly Layer[]): Promise<Problem[]> {
  const rank = (path: Path): number => rankIn(layers, path);
  const lastFile = layers.findLast((layer) => layer.text !== undefined && !layer.cells) ?? layers[0];
  // Rows lie beneath every file, but it is a cell that breaks a rule which a file sets for all of them.
  const recency = (path: Path): number => (layers[rank(path)]?.cells ? layers.indexOf(lastFile) + 0.5 : rank(path));
  const blames = findings.slice(0, MAX_FINDINGS).map((finding) => {
    const blamed = [finding.path, ...(finding.related ?? [])].reduce((a, b) => (recency(b) > recency(a) ? b : a));
    return { finding, blamed, given: prefixes(blamed).find((prefix) => rank(prefix) >= 0) };
  });
  const placeOf = await locatorOf(
    blames.flatMap(({ given }) => (given ? [given] : [])),
    layers,
  );

  const problems = blames.map(({ finding, blamed, given }): Problem => {
    const exact = given?.length === blamed.length;
    const place = given && placeOf(given, finding.atKey || !exact, exact ? finding.offset : undefined);
    return {
      ...(place ?? { file: lastFile.name, line: 1, column: 1 }),
      key: place?.key ?? dotted([...((given && layers[rank(given)].within) ?? []), ...blamed]),
      message: withHint(finding.message, lookAlike(finding, layers)),
    };
  });

  const fileRank = (problem: Problem): number => layers.findIndex((layer) => layer.name === problem.file);
  problems.sort(
    (a, b) => fileRank(a) - fileRank(b) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
  );
  if (findings.length >= MAX_FINDINGS) problems.push({ message: `the list stops at ${MAX_FINDINGS} problems` });
  return problems;
}
