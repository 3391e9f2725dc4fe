import type { JSX } from "preact";
import { baseName } from "../draft/draft.ts";
import { checked } from "../state/loading.ts";
import { showInEditor } from "../state/panel.ts";
import { FileButton } from "../widgets/file-button.tsx";

/** Stands in for the results until the scenario has loaded once. */
export function Waiting(): JSX.Element {
  if (!checked.value?.errors.length) return <p class="placeholder">Loading…</p>;
  const { draft, errors, missing } = checked.value;
  const [{ file = draft.main, line, column }] = errors;
  const lacksFiles = missing.length > 0 && !draft.disk;
  return (
    <div class="placeholder">
      <h2>Nothing to run yet</h2>
      <p>
        {lacksFiles
          ? `The scenario extends ${missing.map(baseName).join(", ")}, and a page can read only the files that you give it.`
          : "The batch starts as soon as the scenario has no errors."}
      </p>
      {lacksFiles && <FileButton class="button primary">Open what is missing…</FileButton>}{" "}
      <button type="button" class="button" onClick={() => showInEditor({ file, line, column })}>
        Show the first error
      </button>
    </div>
  );
}
