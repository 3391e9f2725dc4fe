import { HighlightStyle, StreamLanguage, type StreamParser, syntaxHighlighting } from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { yaml } from "@codemirror/legacy-modes/mode/yaml";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { SyntaxName } from "../../../src/page/scenario.ts";

/** The stock mode knows no keys within inline tables, which scenarios are full of. */
const tomlWithInlineKeys: StreamParser<unknown> = {
  ...toml,
  token(stream, state) {
    const { inString, lhs } = state as { inString: boolean; lhs: boolean };
    const isInlineKey = !inString && !lhs && !stream.sol() && stream.match(/^[A-Za-z_][\w.-]*(?=\s*=)/);
    return isInlineKey ? "property" : toml.token(stream, state);
  },
};

const MODES: Record<SyntaxName, StreamParser<unknown>> = {
  toml: tomlWithInlineKeys,
  json: { ...json, tokenTable: { property: tags.propertyName } },
  yaml,
};

const STYLE = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.propertyName, color: "var(--text)" },
  { tag: tags.number, color: "var(--warn)" },
  { tag: [tags.atom, tags.bool, tags.keyword], color: "var(--accent)", fontWeight: "600" },
]);

export function highlighting(syntax: SyntaxName): Extension {
  return [StreamLanguage.define(MODES[syntax]), syntaxHighlighting(STYLE)];
}
