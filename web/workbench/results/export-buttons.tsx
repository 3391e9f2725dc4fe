import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Survey } from "../../../src/analysis/survey.ts";
import { originOf, saveCsv, saveJson } from "./exports.ts";

interface ExportButtonsProps {
  survey: Survey;
  /** Called with nothing when another attempt starts. */
  onFailure(cause?: string): void;
}

export function ExportButtons({ survey, onFailure }: ExportButtonsProps): JSX.Element {
  const [saving, setSaving] = useState<Survey>();
  const [percent, setPercent] = useState(0);

  useEffect(() => {
    if (!saving) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    onFailure();
    setPercent(0);
    saveCsv(saving, signal, ({ done, runs }) => setPercent(Math.floor((100 * done) / runs)))
      .catch((error: Error) => signal.aborted || onFailure(error.message))
      .finally(() => signal.aborted || setSaving(undefined));
    return () => controller.abort();
  }, [saving]);

  return (
    <>
      <button
        type="button"
        class="button"
        title="Save one row for each run"
        onClick={() => setSaving(saving ? undefined : survey)}
      >
        {saving ? `Stop CSV (${percent}%)` : "CSV"}
      </button>
      <button
        type="button"
        class="button"
        title="Save the figures"
        onClick={() => saveJson(originOf(survey), survey.result)}
      >
        JSON
      </button>
    </>
  );
}
