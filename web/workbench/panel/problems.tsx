import type { JSX } from "preact";
import { counted } from "../../../src/page/helpers.ts";
import { type Problem, printable } from "../../../src/page/scenario.ts";
import { baseName } from "../draft/draft.ts";
import { checked } from "../state/loading.ts";
import { showInEditor } from "../state/panel.ts";
import { FileButton } from "../widgets/file-button.tsx";
import "./problems.css";

function Row({ problem: { file, line, column, key, message } }: { problem: Problem }): JSX.Element {
  return (
    <li>
      {file !== undefined && (
        <button type="button" class="problem-place" onClick={() => showInEditor({ file, line, column })}>
          {[file, line].filter(Boolean).join(":")}
        </button>
      )}{" "}
      {key && <code>{printable(key)}: </code>}
      {printable(message)}
    </li>
  );
}

/** The errors, or with none the warnings. Each leads to its place in the text. */
export function Problems(): JSX.Element {
  const { errors = [], missing = [], loaded } = checked.value ?? {};
  const isBroken = errors.length > 0;
  const problems = isBroken ? errors : (loaded?.warnings ?? []);
  return (
    <div aria-live="polite">
      {problems.length > 0 && (
        <section class={`problems ${isBroken ? "error" : "warning"}`} aria-label="Problems">
          <p>
            <strong>{counted(problems.length, isBroken ? "error" : "warning")}.</strong>{" "}
            {isBroken && loaded && "The results are of the last version that had none."}
          </p>
          <ul>
            {problems.map((problem) => (
              <Row key={JSON.stringify(problem)} problem={problem} />
            ))}
          </ul>
          {missing.length > 0 && <FileButton class="button">Add {missing.map(baseName).join(", ")}…</FileButton>}
        </section>
      )}
    </div>
  );
}
