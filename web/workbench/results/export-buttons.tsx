import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Survey } from "../../../src/page/batch.ts";
import { originOf, saveCsv, saveJson } from "./exports.ts";
import { ResultButton } from "./result-button.tsx";

interface ExportButtonsProps {
  survey: Survey;
  /** True if the batch was cancelled, which the files' names then say. */
  isCutShort: boolean;
  /** Called with nothing when another attempt starts. */
  onFailure(cause?: string): void;
}

export function ExportButtons({ survey, isCutShort, onFailure }: ExportButtonsProps): JSX.Element {
  const [saving, setSaving] = useState<Survey>();
  const [percent, setPercent] = useState(0);
  const origin = originOf(survey);
  if (isCutShort) origin.tag += `-first-${survey.result.runs}-runs`;

  useEffect(() => {
    if (!saving) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    onFailure();
    setPercent(0);
    saveCsv(saving, origin, signal, ({ done, runs }) => setPercent(Math.floor((100 * done) / runs)))
      .catch((error: Error) => signal.aborted || onFailure(error.message))
      .finally(() => signal.aborted || setSaving(undefined));
    return () => controller.abort();
  }, [saving]);

  return (
    <>
      <ResultButton
        label={saving ? `Stop CSV (${percent}%)` : "CSV"}
        title="Save one row for each run"
        onStop={saving && (() => setSaving(undefined))}
        onReady={() => setSaving(survey)}
      />
      <ResultButton label="JSON" title="Save the figures" onReady={() => saveJson(origin, survey.result)} />
    </>
  );
}
