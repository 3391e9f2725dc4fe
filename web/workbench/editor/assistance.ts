// Completion, hover help and inline errors, as CodeMirror takes them.
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Diagnostic } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
import { render } from "preact";
import type { Problem } from "../../../src/page/scenario.ts";
import { isSheetName, syntaxNameOf } from "../../../src/page/scenario.ts";
import { cursorAfter } from "./cursor.ts";
import { explain } from "./explanation.tsx";
import type { Knowledge } from "./knowledge.ts";
import { presentOf } from "./present.ts";
import { suggestionsAt } from "./suggestions.ts";

async function complete(
  { state, pos, explicit }: CompletionContext,
  knowledge: Knowledge,
): Promise<CompletionResult | null> {
  const before = state.sliceDoc(0, pos);
  const cursor = cursorAfter(before, syntaxNameOf(knowledge.file));
  if (!cursor) return null;
  const present = knowledge.unchecked && (await presentOf(knowledge.unchecked));
  const suggestions = suggestionsAt(cursor, before, { ...knowledge, ...present });
  const isInvited = explicit || suggestions.from < pos || (cursor.role === "header" && before.endsWith("."));
  return isInvited ? suggestions : null;
}

function hover(doc: Text, pos: number, knowledge: Knowledge): Tooltip | null {
  const line = doc.lineAt(pos);
  const word = [...line.text.matchAll(/[\p{L}\p{N}_]+/gu)].find(
    ({ 0: text, index }) => line.from + index <= pos && pos <= line.from + index + text.length,
  );
  if (!word) return null;
  const end = line.from + word.index + word[0].length;
  const cursor = cursorAfter(doc.sliceString(0, end), syntaxNameOf(knowledge.file));
  const key = cursor?.isQuoted ? doc.sliceString(cursor.from, line.to).split(/["']/)[0] : word[0];
  const help = cursor && explain(cursor, cursor.role === "value" ? word[0] : key, knowledge);
  if (!help) return null;
  const dom = document.createElement("div");
  render(help, dom);
  return { pos: end - word[0].length, end, above: true, create: () => ({ dom }) };
}

export function assistance(know: () => Knowledge): Extension {
  return [
    autocompletion({ override: [(context) => complete(context, know())], icons: false }),
    hoverTooltip((view, pos) => hover(view.state.doc, pos, know()), { hideOnChange: true }),
  ];
}

export function offsetOf(doc: Text, { line = 1, column = 1 }: Pick<Problem, "line" | "column">): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}

/** A problem has only a start, so the word or the string that begins there is marked. */
export function diagnosticOf(doc: Text, problem: Problem, severity: Diagnostic["severity"]): Diagnostic {
  // In a sheet, the column counts cells and not characters.
  if (isSheetName(problem.file ?? "")) {
    const { from, to } = doc.lineAt(offsetOf(doc, problem));
    return { from, to, severity, message: `${problem.key ?? problem.file}: ${problem.message}` };
  }
  const from = offsetOf(doc, problem);
  const rest = doc.sliceString(from, doc.lineAt(from).to);
  const length = /^("[^"]*"|[\p{L}\p{N}_.-]+|.?)/u.exec(rest)?.[0].length ?? 0;
  return { from, to: from + length, severity, message: problem.message };
}
