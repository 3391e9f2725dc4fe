import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { PRESETS, variantIds } from "../../../../src/page/scenario.ts";
import { overlaysFor } from "../../draft/overlays.ts";
import { useAnswer } from "../../hooks.ts";
import { draft } from "../../state/view.ts";
import { Combobox } from "../../study/combobox.tsx";
import { Choice, Rows, ShortField } from "../../study/fields.tsx";
import type { StudyProps } from "../../study/study.tsx";
import { knobAt, nudged, outputSuggestions, useKnobs } from "../../study/suggestions.ts";
import { CURRENT, othersOf, UNEDITED } from "../sides.ts";

/** `a` and `b` name the sides, and `pair` is the run that is replayed on both. */
export type Asked = { a?: string; b?: string; change?: readonly string[]; metric?: readonly string[]; pair?: number };

export function CompareForm({ loaded, request, onAsk }: StudyProps<Asked>): JSX.Element {
  const { a = CURRENT, b = CURRENT, change = [], metric: [metric = ""] = [] } = request;
  const { value: others = [] } = useAnswer(() => othersOf(loaded, draft.peek()), [loaded]);
  const knobs = useKnobs(loaded);
  const outputs = useMemo(() => outputSuggestions(loaded), [loaded]);
  const { model } = loaded.document;
  const { value: bundled = [] } = useAnswer(() => overlaysFor(model), [model]);
  const overlays = bundled.map(({ layer }) => layer.name);
  const files = others.map(([name]) => name).filter((name) => !PRESETS.has(name));
  const variants = variantIds(loaded.layers).map((id) => ({ text: `variant=${id}`, hint: "variant" }));
  const suggestions = [...[...files, ...overlays].map((text) => ({ text, hint: "overlay" })), ...variants, ...knobs];
  // Both sides are always named, so that a request whose last change was removed is not taken for a blank one.
  const ask = (changes: Asked): void =>
    onAsk({ a, b, ...changes, ...(changes.change?.length === 0 && { change: undefined }) });

  const titles = new Map([[CURRENT, "This scenario"], [UNEDITED, "This scenario before your edits"], ...others]);
  const options = [...new Set([...titles.keys(), a, b])].map((name) => (
    <option key={name} value={name}>
      {titles.get(name) ?? name}
    </option>
  ));

  function changeOf(text: string, value: string | undefined): string {
    const knob = knobAt(knobs, text);
    if (knob) return `${text}=${nudged(knob)}`;
    return !text || /[=/]/.test(text) || files.includes(text) ? text : `${text}=${value ?? 0}`;
  }

  return (
    <>
      <div class="study-row">
        <Choice label="A" value={a} onCommit={(a) => ask({ a })}>
          {options}
        </Choice>
        <Choice label="B" value={b} onCommit={(b) => ask({ b })}>
          {options}
        </Choice>
        <Combobox
          label="Metric or formula"
          value={metric}
          placeholder="Every metric"
          suggestions={outputs}
          onCommit={(text) => ask({ metric: text ? [text] : undefined })}
        />
      </div>
      <Rows noun="Change" items={change} onChange={(change) => ask({ change })}>
        {(item, set, index) => {
          const [path, value] = item.split(/=(.*)/s);
          return (
            <>
              <Combobox
                label={index === 0 ? "In B, change" : "And change"}
                value={path}
                placeholder="A number or an overlay"
                suggestions={suggestions}
                onCommit={(text) => set(changeOf(text, value))}
              />
              {value !== undefined && (
                <ShortField label="To" value={value} onCommit={(text) => set(`${path}=${text}`)} />
              )}
            </>
          );
        }}
      </Rows>
    </>
  );
}
