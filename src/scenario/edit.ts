// Changes one value in a file's text, and leaves its comments and layout alone.
import { dotted, isTable, isWithin, type Path, valueAt } from "./data.ts";
import { readLayer } from "./layer.ts";
import { InputError } from "./problem.ts";
import { type SyntaxName, syntaxNameOf, syntaxOf } from "./syntax.ts";
import type { Span } from "./syntaxes/parser.ts";
import { keyText } from "./syntaxes/toml.ts";

export type Value = number | string | boolean | readonly Value[] | { readonly [key: string]: Value };

interface Edit {
  text: string;
  path: Path;
  value: Value;
  /** The key itself and the tables that it lies in, as far as the text has them, innermost first. */
  places: { depth: number; span: Span }[];
  /** The key's own span, if the text has it. */
  own?: Span;
}

/** Sets the key, or adds it. Throws an InputError if the text cannot be read, or has no place for it. */
export async function withValue(name: string, source: string, path: Path, value: Value): Promise<string> {
  const { text = "" } = await readLayer(name, source);
  const places: Edit["places"] = [];
  let own: Span | undefined;
  await (await syntaxOf(name)).visit(text, (found, span) => {
    if (dotted(found) === dotted(path)) own = span;
    if (isWithin(dotted(path), dotted(found))) places.push({ depth: found.length, span });
  });
  places.sort((a, b) => b.depth - a.depth);

  // A table can be written in several ways, so each attempt is read back before it is trusted.
  for await (const attempt of attempts(syntaxNameOf(name), { text, path, value, places, own })) {
    const data = await readLayer(name, attempt).then(
      (layer) => layer.data,
      () => undefined,
    );
    if (JSON.stringify(valueAt(data, path)) === JSON.stringify(value)) return attempt;
  }
  throw new InputError({ file: name, key: dotted(path), message: "this can be changed only in the text" });
}

async function* attempts(syntax: SyntaxName, edit: Edit): AsyncGenerator<string> {
  const { text, path, value, places, own } = edit;
  if (own) yield splice(text, own.value, own.end, literal(value, syntax));

  if (syntax === "toml") {
    yield* tomlInsertions(edit);
  } else if (syntax === "json") {
    const { applyEdits, modify } = await import("jsonc-parser");
    yield applyEdits(text, modify(text, [...path], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
  } else {
    const { isAlias, parseDocument } = await import("yaml");
    const document = parseDocument(text);
    if (places.some(({ depth }) => isAlias(document.getIn(path.slice(0, depth), true)))) return;
    document.setIn(path, value);
    yield document.toString({ lineWidth: 0 });
  }
}

function* tomlInsertions({ text, path, value, places }: Edit): Generator<string> {
  const pair = (depth: number): string => `${keyText(path.slice(depth))} = ${literal(value, "toml")}`;
  for (const { depth, span } of places.filter((place) => place.depth < path.length)) {
    if (text[span.value] === "{") {
      const isEmpty = /^\{\s*\}$/.test(text.slice(span.value, span.end));
      yield splice(text, span.value + 1, span.value + 1, ` ${pair(depth)}${isEmpty ? " " : ","}`);
    }
    const isHeader = span.key >= span.value;
    const lineEnd = `${text}\n`.indexOf("\n", span.end);
    if (isHeader) yield splice(text, lineEnd, lineEnd, `\n${pair(depth)}`);
  }
  if (path.length > 1) yield `${text.trimEnd()}\n\n[${keyText(path.slice(0, -1))}]\n${pair(path.length - 1)}\n`;

  // A table that dotted keys have begun can be continued only by another.
  for (const { span } of places) {
    const lineStart = text.lastIndexOf("\n", span.key) + 1;
    for (const depth of path.keys()) yield splice(text, lineStart, lineStart, `${pair(depth)}\n`);
  }
}

/** On one line. YAML reads what JSON does. */
function literal(value: Value, syntax: SyntaxName): string {
  if (Array.isArray(value)) return `[${value.map((item) => literal(item, syntax)).join(", ")}]`;
  if (!isTable(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(
    ([key, item]) => (syntax === "toml" ? `${keyText([key])} = ` : `${JSON.stringify(key)}: `) + literal(item, syntax),
  );
  return `{ ${pairs.join(", ")} }`;
}

function splice(text: string, from: number, to: number, insert: string): string {
  return text.slice(0, from) + insert + text.slice(to);
}
