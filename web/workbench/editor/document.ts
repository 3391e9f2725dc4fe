// One CodeMirror state for each text, so that undo and the cursor survive a visit to another.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { isSheetName, syntaxNameOf } from "../../../src/page/scenario.ts";
import { assistance } from "./assistance.ts";
import { highlighting } from "./highlighting.ts";
import type { Knowledge } from "./knowledge.ts";
import { scriptHighlighting } from "./script-highlighting.ts";
import { theme } from "./theme.ts";

/** Marks a change that came from the draft, and so need not be sent back to it. */
const fromDraft = Annotation.define<true>();

export function createDocument(
  file: string,
  text: string,
  know: () => Knowledge,
  onType: (text: string) => void,
): EditorState {
  return EditorState.create({
    doc: text,
    extensions: [
      theme,
      lineNumbers(),
      highlightActiveLine(),
      highlightSpecialChars(),
      highlightSelectionMatches(),
      history(),
      bracketMatching(),
      isSheetName(file)
        ? []
        : [
            closeBrackets(),
            highlighting(syntaxNameOf(file)),
            scriptHighlighting(syntaxNameOf(file), know),
            assistance(know),
          ],
      keymap.of([{ key: "Tab", run: acceptCompletion }]),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": `Text of ${file}`, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((one) => one.annotation(fromDraft))) onType(state.doc.toString());
      }),
    ],
  });
}

/** Replaces only what differs, so that the cursor and the scroll stay where they are. */
export function follow(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
  view.dispatch({ changes, annotations: fromDraft.of(true) });
}
