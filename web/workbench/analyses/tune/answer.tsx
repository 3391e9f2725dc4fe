// Tuning's verdict, and its overlay to apply or to keep.
import type { JSX } from "preact";
import type { TuneResult } from "../../../../src/analysis/tune/page.ts";
import { describeObjective, whyUnmet } from "../../../../src/analysis/tune/page.ts";
import { capitalised, counted, listed, sentences } from "../../../../src/page/helpers.ts";
import { withOverlayFile } from "../../draft/overlay-file.ts";
import { type Origin, save } from "../../results/exports.ts";
import { editDraft } from "../../state/edits.ts";
import { change } from "../../state/view.ts";

interface TuneAnswerProps {
  result: TuneResult;
  origin: Origin;
  /** Of the overlay that Apply adds. */
  name: string;
  isApplied: boolean;
  /** False once the scenario has changed, other than by this answer. The verdict then says nothing of it. */
  holds: boolean;
  /** True once the runs, the seed, the aim or the other scenarios have changed. */
  isOtherRequest: boolean;
}

export function TuneAnswer({ result, origin, name, isApplied, holds, isOtherRequest }: TuneAnswerProps): JSX.Element {
  const { passed, gates, objective, changes, overlay, scenarios } = result;
  const offTarget = gates.filter((gate) => gate.passed && !gate.onTarget).map(({ id }) => id);
  const onPress = isApplied
    ? () => change({ analysis: undefined, request: undefined }, "push")
    : () => editDraft(async (now) => withOverlayFile(now, name, overlay));
  const verdict = sentences(
    objective !== undefined && `${describeObjective(objective, "→")}.`,
    passed ? gates.length > 0 && "Every gate is met." : `${capitalised(whyUnmet(result))}.`,
  );
  const tone = holds ? (passed ? "" : "error") : "warning";
  return (
    <section class={`notice study-answer ${tone}`} aria-label="Answer">
      <p>
        <strong>{holds ? verdict : "This answer is out of date."}</strong>{" "}
        {sentences(
          holds
            ? `Checked on ${counted(scenarios[0].runs, "run")} with a seed that the search never used.`
            : "The scenario has changed since. Results has its gates as they stand, or you can tune again.",
          holds && offTarget.length > 0 && `Met, but off target: ${listed([...new Set(offTarget)])}.`,
          isApplied && `It is applied as ${name}, which you can untick under Overlays.`,
          holds && isOtherRequest && "The question has changed since.",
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
