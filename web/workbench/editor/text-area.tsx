import { setDiagnostics } from "@codemirror/lint";
import type { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { rulesSchema } from "../../../src/page/scenario.ts";
import { typeText } from "../state/edits.ts";
import { checked } from "../state/loading.ts";
import { place } from "../state/panel.ts";
import { draft } from "../state/view.ts";
import { diagnosticOf, offsetOf } from "./assistance.ts";
import { createDocument, follow } from "./document.ts";
import type { Knowledge } from "./knowledge.ts";

let kept = { visit: 0, states: new Map<string, EditorState>() };

function knowledgeOf(file: string): Knowledge {
  const { loaded, model, errors, draft: judged } = checked.peek() ?? {};
  const unchecked = judged === draft.peek() && errors?.length === 0 ? undefined : draft.peek();
  const files = Object.keys(draft.peek().files).filter((name) => name !== file);
  return { file, files, loaded, unchecked, schema: model?.schema ?? rulesSchema };
}

function createView(visit: number, file: string, text: string): EditorView {
  if (kept.visit !== visit) kept = { visit, states: new Map() };
  function onType(typed: string): void {
    // Or an edit could change which text the editor opens on, under the user's hands.
    if (place.peek()?.file !== file) place.value = { file };
    typeText(file, typed);
  }
  const state = kept.states.get(file) ?? createDocument(file, text, () => knowledgeOf(file), onType);
  return new EditorView({ state, scrollTo: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }) });
}

export function TextArea({ visit, file, text }: { visit: number; file: string; text: string }): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useMemo(() => createView(visit, file, text), []);

  useLayoutEffect(() => {
    const { states } = kept;
    parent.current?.append(view.dom);
    return () => {
      states.set(file, view.state);
      view.destroy();
    };
  }, []);

  useLayoutEffect(() => follow(view, text), [text]);

  useEffect(() => {
    const { errors = [], loaded, draft: judged } = checked.value ?? {};
    // The places of an older verdict no longer match the text.
    if (judged !== draft.peek()) return;
    const [problems, severity] =
      errors.length > 0 ? [errors, "error" as const] : [loaded?.warnings, "warning" as const];
    const own = (problems ?? []).filter((problem) => problem.file === file);
    view.dispatch(
      setDiagnostics(
        view.state,
        own.map((problem) => diagnosticOf(view.state.doc, problem, severity)),
      ),
    );
  }, [checked.value]);

  useEffect(() => {
    if (place.value?.file !== file || place.value.line === undefined) return;
    const anchor = offsetOf(view.state.doc, place.value);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.focus();
    place.value = { file };
  }, [place.value]);

  return <div ref={parent} class="text-area" />;
}
