// To the file's own syntax a script is one string, so its colours are laid over that string's.
import { type Extension, Prec, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { SyntaxName } from "../../../src/page/scenario.ts";
import { valuesIn } from "./cursor.ts";
import { holdsStatements, type Knowledge } from "./knowledge.ts";
import { type ScriptToken, tokensOf } from "./script.ts";

const COLOURS = {
  comment: "--muted",
  string: "--good",
  number: "--warn",
  keyword: "--accent",
  name: "--text",
} satisfies Record<ScriptToken["type"], string>;

const markOf = (type: string): Decoration => Decoration.mark({ class: `cm-script-${type}` });

const theme = EditorView.theme(
  Object.fromEntries(
    Object.entries(COLOURS).map(([type, colour]) => [
      `.cm-script-${type}`,
      { color: `var(${colour})`, fontWeight: type === "keyword" ? "600" : "400" },
    ]),
  ),
);

function decorate({ state, viewport }: EditorView, syntax: SyntaxName, schema: Knowledge["schema"]): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  const text = state.sliceDoc(0, viewport.to);
  for (const { path, from, to } of valuesIn(text, syntax)) {
    if (to < viewport.from || !holdsStatements(schema, path)) continue;
    let done = from;
    const colour = (end: number, type: string): void => {
      if (end > done) builder.add(done, end, markOf(type));
      done = end;
    };
    for (const token of tokensOf(text.slice(from, to))) {
      if (token.type === "name") continue;
      colour(from + token.from, "name");
      colour(from + token.to, token.type);
    }
    colour(to, "name");
  }
  return builder.finish();
}

export function scriptHighlighting(syntax: SyntaxName, know: () => Knowledge): Extension {
  const plugin = ViewPlugin.define(
    (view) => ({
      schema: know().schema,
      decorations: decorate(view, syntax, know().schema),
      update({ docChanged, viewportChanged }: ViewUpdate): void {
        const { schema } = know();
        if (docChanged || viewportChanged || schema !== this.schema) this.decorations = decorate(view, syntax, schema);
        this.schema = schema;
      },
    }),
    { decorations: ({ decorations }) => decorations },
  );
  // The higher a mark's precedence, the further inside it lies.
  return [theme, Prec.highest(plugin)];
}
