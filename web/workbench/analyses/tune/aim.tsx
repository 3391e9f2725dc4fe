// What tuning is for: meeting the gates, or making one formula large or small.
import type { JSX } from "preact";
import type { Loaded } from "../../../../src/page/scenario.ts";
import { Combobox, type Suggestion } from "../../study/combobox.tsx";
import { Choice } from "../../study/fields.tsx";

export type Aim = { maximize?: string; minimize?: string };

function formulasOf({ compiled }: Loaded): Suggestion[] {
  return [
    ...compiled.columns.metrics.map((name) => ({ text: `mean(${name})`, hint: "metric" })),
    { text: "mean(ticks)", hint: "length" },
    ...compiled.endings.map((id) => ({ text: `rate(ended(${id}))`, hint: "ending" })),
  ];
}

export function AimFields({
  loaded,
  aim,
  onChange,
}: {
  loaded: Loaded;
  aim: Aim;
  onChange(aim: Aim): void;
}): JSX.Element {
  const direction = (["maximize", "minimize"] as const).find((one) => aim[one] !== undefined) ?? "";
  const formula = aim.maximize ?? aim.minimize;
  const suggestions = formulasOf(loaded);
  const set = (to: string, text: string): void =>
    onChange({ maximize: undefined, minimize: undefined, ...(to && text && { [to]: text }) });
  return (
    <fieldset class="study-row" aria-label="What to tune for">
      <Choice label="Aim" value={direction} onCommit={(to) => set(to, formula ?? suggestions[0].text)}>
        <option value="">Meet the gates</option>
        <option value="maximize">Maximize</option>
        <option value="minimize">Minimize</option>
      </Choice>
      {formula !== undefined && (
        <Combobox
          label="Formula"
          value={formula}
          suggestions={suggestions}
          onCommit={(text) => set(direction, text.trim())}
        />
      )}
    </fieldset>
  );
}
