import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { capitalised } from "../../../src/page/helpers.ts";
import { isSheetName, PRESETS } from "../../../src/page/scenario.ts";
import { baseName } from "../draft/draft.ts";
import { overlaysFor, withOverlay, withoutOverlay } from "../draft/overlays.ts";
import { useAnswer } from "../hooks.ts";
import { editDraft } from "../state/edits.ts";
import { checked, loaded, settled } from "../state/loading.ts";
import { messageOf } from "../state/notices.ts";
import { FileButton } from "../widgets/file-button.tsx";

/** The model's bundled overlays, then any opened file that the scenario does not extend. */
export function Overlays(): JSX.Element | null {
  const model = loaded.value?.document.model;
  const { value: bundled = [] } = useAnswer(async () => (model ? overlaysFor(model) : []), [model], messageOf);
  const [pending, setPending] = useState<{ name: string; isOn: boolean }>();
  if (!checked.value) return null;

  const { draft, names } = checked.value;
  const layers = loaded.value?.layers.filter(({ variant }) => !variant) ?? [];
  const ofVariants = layers.flatMap(({ expansions }) => [...(expansions?.values() ?? [])].flat());
  const isIn = (stack: typeof layers, name: string): boolean => stack.some((layer) => layer.name === name);
  const isOn = (name: string): boolean => names.includes(name) && (isIn(layers, name) || !isIn(ofVariants, name));
  const summaries = new Map(bundled.map(({ layer, summary }) => [layer.name, summary]));
  const spare = Object.keys(draft.files).filter((name) => !names.includes(name) && !isSheetName(name));
  const offered = [...new Set([...summaries.keys(), ...spare, ...draft.overlays])];

  async function toggle(name: string, isOn: boolean): Promise<void> {
    setPending({ name, isOn });
    await editDraft((now) => (isOn ? withOverlay(now, name, bundled) : withoutOverlay(now, name)));
    await settled();
    setPending(undefined);
  }

  return (
    <section class="panel-section" aria-labelledby="overlays-title">
      <div class="overlays-head">
        <h2 id="overlays-title">Overlays</h2>
        <FileButton class="button quiet" how="addOverlays">
          Add a file…
        </FileButton>
      </div>
      <div class="overlays">
        {offered.map((name) => (
          <label key={name} title={summaries.get(name)}>
            <input
              type="checkbox"
              checked={pending?.name === name ? pending.isOn : isOn(name)}
              onChange={({ currentTarget }) => toggle(name, currentTarget.checked)}
            />
            {PRESETS.has(name) ? capitalised(baseName(name).replaceAll("-", " ")) : name}
          </label>
        ))}
      </div>
    </section>
  );
}
