import type { JSX } from "preact";
import { readField, readSeed, seedText } from "../../../src/page/requests.ts";
import { type Choices, readPrecision, readSetting } from "../draft/address.ts";
import { shown } from "../state/loading.ts";
import { change, view } from "../state/view.ts";
import { Field } from "./field.tsx";

const SEEDS = 100_000;

/** A field left blank goes back to the scenario's own value. */
export function BatchFields(): JSX.Element {
  const { precision, "precision-of": metric, relative, seed, analysis } = shown.value ?? view.value;
  const { runs } = ((precision === undefined || analysis) && shown.value) || view.value;
  const choose = (choices: Choices): void => change(choices, "push");
  const setSeed = (text: string): void =>
    choose({ seed: readField({ read: readSeed }, text.trim(), "Seed") || undefined });
  const metrics = new Set([...(shown.value?.loaded.compiled.columns.metrics ?? []), ...(metric ? [metric] : [])]);
  const setPrecision = (text: string): void =>
    choose(readPrecision(text, metric, !!metric && text.includes("%"), "Precision"));
  // A half-width in one metric's units means nothing in another's.
  const setMetric = (name: string): void =>
    choose({
      "precision-of": name || undefined,
      ...((!relative || !name) && { precision: undefined, relative: undefined }),
    });

  return (
    <section class="panel-section batch" aria-label="Batch">
      <label for="runs">Runs</label>
      <Field
        value={`${runs ?? ""}`}
        onCommit={(text) => choose({ runs: readSetting("runs", text, "Runs") })}
        input={{ id: "runs", inputMode: "numeric", placeholder: "No cap" }}
      />
      <label for="seed">Seed</label>
      <Field value={seedText(seed ?? "")} onCommit={setSeed} input={{ id: "seed" }} />
      <button type="button" class="button" onClick={() => setSeed(`${Math.floor(Math.random() * SEEDS)}`)}>
        Reroll
      </button>
      <label for="precision" class="batch-precision">
        Precision
      </label>
      <Field
        value={precision ? `±${relative ? `${+(100 * precision).toPrecision(12)}%` : precision}` : ""}
        onCommit={setPrecision}
        input={{
          id: "precision",
          class: "batch-precision",
          placeholder: "Off",
          disabled: analysis !== undefined,
          "aria-describedby": "precision-help",
        }}
      />
      <select
        class="batch-precision"
        aria-label="Known of"
        value={metric ?? ""}
        disabled={analysis !== undefined}
        onChange={({ currentTarget }) => setMetric(currentTarget.value)}
      >
        <option value="">of every rate</option>
        {[...metrics].map((name) => (
          <option key={name} value={name}>
            of {name}
          </option>
        ))}
      </select>
      <p id="precision-help" class="batch-precision muted">
        {analysis
          ? "For Results only. An analysis plays Runs."
          : precision
            ? "Runs until it is this sure. Runs is a cap."
            : `Run until it is this sure, such as ${metric ? "±2, or ±1% of its mean" : "±0.005"}.`}
      </p>
    </section>
  );
}
