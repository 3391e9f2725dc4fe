import { dotted, isTable, type Path, prefixes, valueAt } from "./data.ts";
import { characterHint, withHint } from "./hints.ts";
import type { Layer } from "./layer.ts";
import { type Finding, MOST_FINDINGS, type Problem } from "./problem.ts";
import { lineAndColumn, type Span, syntaxOf } from "./syntax.ts";

/** The last layer that gives this path, with the path as that layer spells it. */
export function originOf(path: Path, layers: readonly Layer[]): { layer: Layer; path: Path } | undefined {
  for (const layer of layers.toReversed()) {
    if (valueAt(layer.data, path) !== undefined) return { layer, path };
    const bare = path.at(-1) === "start" ? valueAt(layer.data, path.slice(0, -1)) : undefined;
    if (bare !== undefined && !isTable(bare) && path.at(-3) === "vars") return { layer, path: path.slice(0, -1) };
  }
  return undefined;
}

/** The place among the layers of the last that gives this path, or -1. */
function rankIn(layers: readonly Layer[], path: Path): number {
  return layers.lastIndexOf(originOf(path, layers)?.layer as Layer);
}

export function hasLapsed({ yields, path, related = [] }: Finding, layers: readonly Layer[]): boolean {
  return yields === true && related.some((other) => rankIn(layers, other) > rankIn(layers, path));
}

/** Traces paths of the merged scenario back to the files that set them. */
export class Locator {
  readonly #layers: readonly Layer[];
  readonly #spans = new Map<Layer, Map<string, Span>>();

  constructor(layers: readonly Layer[]) {
    this.#layers = layers;
  }

  /** Undefined if no layer sets the path. */
  async place(path: Path, atKey = false, offset?: number): Promise<Omit<Problem, "message"> | undefined> {
    const found = originOf(path, this.#layers);
    if (!found) return undefined;
    const { name, text, data } = found.layer;
    if (text === undefined) return { file: name };

    const spans = await this.#spansOf(found.layer, text);
    // What a YAML alias brings in has no span of its own, so the alias stands for it.
    const span = prefixes(found.path)
      .map((prefix) => spans.get(dotted(prefix)))
      .find(Boolean);
    if (!span) return spans.size > 0 ? { file: name, line: 1, column: 1 } : { file: name };
    const verbatim =
      offset === undefined ? -1 : text.slice(span.value, span.end).indexOf(`${valueAt(data, found.path)}`);
    const position = atKey ? span.key : span.value + (verbatim < 0 ? 0 : verbatim + (offset ?? 0));
    return { file: name, ...lineAndColumn(text, position) };
  }

  async #spansOf(layer: Layer, text: string): Promise<Map<string, Span>> {
    let spans = this.#spans.get(layer);
    if (!spans) {
      const first = new Map<string, Span>();
      const syntax = await syntaxOf(layer.name);
      try {
        await syntax.visit(text, (path, span) => void (first.has(dotted(path)) || first.set(dotted(path), span)));
      } catch {
        // This second parser may fail where the first did not. The problem is still reported, by its key.
      }
      spans = first;
      this.#spans.set(layer, spans);
    }
    return spans;
  }
}

/** A look-alike character in the key or the text at fault, which the message alone would not give away. */
function lookAlike({ path, atKey, offset, warning }: Finding, layers: readonly Layer[]): string {
  const origin = warning ? undefined : originOf(path, layers);
  const culprit = origin && (atKey ? origin.path.at(-1) : valueAt(origin.layer.data, origin.path));
  if (typeof culprit !== "string") return "";
  return characterHint(offset === undefined ? culprit : culprit.charAt(offset));
}

/** Problems in the order of their files and lines. A missing key is reported at the table that lacks it. */
export async function locate(findings: readonly Finding[], layers: readonly Layer[]): Promise<Problem[]> {
  const locator = new Locator(layers);
  const rank = (path: Path): number => rankIn(layers, path);
  const lastFile = layers.findLast((layer) => layer.text !== undefined) ?? layers[0];
  const problems: Problem[] = [];

  for (const finding of findings.slice(0, MOST_FINDINGS)) {
    const blamed = [finding.path, ...(finding.related ?? [])].reduce((a, b) => (rank(b) > rank(a) ? b : a));
    const given = prefixes(blamed).find((prefix) => rank(prefix) >= 0);
    const exact = given?.length === blamed.length;
    const place = given && (await locator.place(given, finding.atKey || !exact, exact ? finding.offset : undefined));
    problems.push({
      ...(place ?? { file: lastFile.name, line: 1, column: 1 }),
      key: dotted(blamed),
      message: withHint(finding.message, lookAlike(finding, layers)),
    });
  }

  const fileRank = (problem: Problem): number => layers.findIndex((layer) => layer.name === problem.file);
  problems.sort(
    (a, b) => fileRank(a) - fileRank(b) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
  );
  if (findings.length >= MOST_FINDINGS) problems.push({ message: `the list stops at ${MOST_FINDINGS} problems` });
  return problems;
}
