import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Result } from "../../../src/analysis/result.ts";
import { runBatch } from "../../../src/analysis/run.ts";
import type { Loaded } from "../../../src/engine/load.ts";
import { planOf } from "../../../src/lab.ts";
import { counted, percent } from "../../../src/report/layout.ts";
import { host } from "../../../src/workers.ts";

export interface ResultsProps {
  loaded: Loaded;
  runs: number;
  seed: string;
  onReplay(run: number): void;
}

export function Results({ loaded, runs, seed, onReplay }: ResultsProps): JSX.Element {
  const [result, setResult] = useState<Result>();
  const [state, setState] = useState("running");
  useEffect(() => {
    const controller = new AbortController();
    setState("running");
    runBatch(host, loaded, planOf(loaded, { runs, seed, signal: controller.signal })).then(
      (finished) => {
        setResult(finished);
        setState("done");
      },
      () => controller.signal.aborted || setState("failed"),
    );
    return () => controller.abort();
  }, [loaded, runs, seed]);

  return (
    <section class="results card" data-state={state} aria-label="Results">
      {result && (
        <p>
          {counted(result.runs, "run")}, digest <code id="digest">{result.digest.slice(0, 12)}</code>
        </p>
      )}
      {Object.entries(result?.endings ?? {}).map(([id, { rate }]) => (
        <p key={id}>
          {id} {percent(rate)}
        </p>
      ))}
      <button type="button" class="button" onClick={() => onReplay(result?.examples?.median.run ?? 0)}>
        Replay a typical run
      </button>
    </section>
  );
}
