// Every text that the scenario is made of can be edited, presets too.
import type { JSX } from "preact";
import { own } from "../../../src/page/helpers.ts";
import type { Layer } from "../../../src/page/scenario.ts";
import { currentText } from "../draft/draft.ts";
import { checked } from "../state/loading.ts";
import { place } from "../state/panel.ts";
import { draft } from "../state/view.ts";
import { Icon } from "../widgets/icon.tsx";
import { revertText } from "./revert.ts";
import { TextArea } from "./text-area.tsx";
import "./editor.css";

/** A preset that only combines others has no numbers to change, so the editor opens on the first that has. */
function firstFile(names: readonly string[], layers: readonly Layer[] = []): string {
  const onlyCombines = (name: string): boolean => {
    const keys = Object.keys(layers.find((layer) => layer.name === name)?.data ?? {});
    return keys.includes("extends") && keys.every((key) => /^(format|model|name|extends|gates)$/.test(key));
  };
  return names.find((name) => own(draft.value.files, name) !== undefined || !onlyCombines(name)) ?? names[0];
}

export function Editor(): JSX.Element | null {
  if (!checked.value) return null;
  const { names, errors, loaded, visit } = checked.value;
  const wanted = place.value?.file;
  const file = wanted !== undefined && names.includes(wanted) ? wanted : firstFile(names, loaded?.layers);
  const isEdited = (name: string): boolean => own(draft.value.edits, name) !== undefined;
  return (
    <>
      <nav class="files" aria-label="Texts">
        {names.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === file}
            data-edited={isEdited(name)}
            data-broken={errors.some((error) => error.file === name)}
            onClick={() => (place.value = { file: name })}
          >
            {name}
            {isEdited(name) && <span class="visually-hidden"> (edited)</span>}
          </button>
        ))}
      </nav>
      <TextArea key={`${visit} ${file}`} visit={visit} file={file} text={currentText(draft.value, file) ?? ""} />
      <div class="editor-foot">
        <span class="muted">Ctrl+Space completes. Point at a key for help.</span>
        <button type="button" class="button quiet" disabled={!isEdited(file)} onClick={() => revertText(file)}>
          <Icon name="undo" /> Revert
        </button>
      </div>
    </>
  );
}
