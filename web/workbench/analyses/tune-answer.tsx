// Tuning's verdict, and its overlay to apply or to keep.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TuneResult } from "../../../src/analysis/tune/result.ts";
import { listed, sentences } from "../../../src/report/charts/text.ts";
import { capitalised, counted } from "../../../src/report/layout.ts";
import { whyUnmet } from "../../../src/report/tune.ts";
import { freeName, withOverlayFile } from "../draft/overlay-file.ts";
import { type Origin, save } from "../results/exports.ts";
import { editDraft } from "../state/edits.ts";
import { change, draft } from "../state/view.ts";

interface TuneAnswerProps {
  result: TuneResult;
  origin: Origin;
  /** False once the scenario, its runs or its seed have changed. */
  isCurrent: boolean;
}

export function TuneAnswer({ result, origin, isCurrent }: TuneAnswerProps): JSX.Element {
  const { passed, gates, changes, overlay, scenarios } = result;
  const [name] = useState(() => freeName(draft.peek(), "tuned"));
  const isApplied = draft.value.overlays.includes(name);
  const offTarget = gates.filter((gate) => gate.passed && !gate.onTarget).map(({ id }) => id);
  const onPress = isApplied
    ? () => change({ analysis: undefined, question: undefined }, "push")
    : () => editDraft(async (now) => withOverlayFile(now, name, overlay));
  return (
    <section class={`notice study-answer ${passed ? "" : "error"}`} aria-label="Answer">
      <p>
        <strong>{passed ? "Every gate is met." : `${capitalised(whyUnmet(result))}.`}</strong>{" "}
        {sentences(
          `Checked on ${counted(scenarios[0].runs, "run")} with a seed that the search never used.`,
          offTarget.length > 0 && `Met, but off target: ${listed([...new Set(offTarget)])}.`,
          isApplied
            ? `It is applied as ${name}, which you can untick under Overlays.`
            : !isCurrent && "The question has changed since.",
        )}
      </p>
      {changes.length > 0 && (
        <>
          <div class="toolbar">
            <button type="button" class="button primary" onClick={onPress}>
              {isApplied ? "See the results" : "Apply"}
            </button>
            <button type="button" class="button" onClick={() => save(origin, ".toml", [overlay], "application/toml")}>
              Download overlay
            </button>
          </div>
          <details>
            <summary>The overlay's text</summary>
            <pre>{overlay}</pre>
          </details>
        </>
      )}
    </section>
  );
}
