// Every text that the scenario is made of can be edited, presets too.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { type Grid, readGrid } from "../../../src/page/editor.ts";
import { own } from "../../../src/page/helpers.ts";
import { isSheetName, type Layer, problemsOf } from "../../../src/page/scenario.ts";
import { currentText } from "../draft/draft.ts";
import { checked } from "../state/loading.ts";
import { place } from "../state/panel.ts";
import { draft } from "../state/view.ts";
import { Icon } from "../widgets/icon.tsx";
import { revertText } from "./revert.ts";
import { SheetTable } from "./sheet-table.tsx";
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

const showsText = signal(false);
let latest: { text: string; grid?: Grid } | undefined;

/** Undefined for a sheet that can be mended only as text, which then stays on show while it is typed in. */
function gridOf(file: string, text: string): Grid | undefined {
  try {
    if (latest?.text !== text) latest = { text, grid: readGrid(file, text) };
  } catch (error) {
    problemsOf(error);
    latest = { text };
    showsText.value = true;
  }
  return latest.grid;
}

export function Editor(): JSX.Element | null {
  if (!checked.value) return null;
  const { names, errors, loaded, visit } = checked.value;
  const wanted = place.value?.file;
  const file = wanted !== undefined && names.includes(wanted) ? wanted : firstFile(names, loaded?.layers);
  const text = currentText(draft.value, file) ?? "";
  const grid = isSheetName(file) ? gridOf(file, text) : undefined;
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
      {grid && !showsText.value ? (
        <SheetTable key={`${visit} ${file}`} file={file} text={text} grid={grid} />
      ) : (
        <TextArea key={`${visit} ${file}`} visit={visit} file={file} text={text} />
      )}
      <div class="editor-foot">
        {isSheetName(file) ? (
          <button
            type="button"
            class="button quiet"
            disabled={!grid}
            onClick={() => (showsText.value = !showsText.value)}
          >
            {grid && !showsText.value ? "Show as text" : "Show as a table"}
          </button>
        ) : (
          <span class="muted">Ctrl+Space completes. Point at a key for help.</span>
        )}
        <button type="button" class="button quiet" disabled={!isEdited(file)} onClick={() => revertText(file)}>
          <Icon name="undo" /> Revert
        </button>
      </div>
    </>
  );
}
