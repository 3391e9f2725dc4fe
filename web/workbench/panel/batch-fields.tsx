import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { grouped } from "../../../src/scenario/limits.ts";
import { readCount } from "../draft/address.ts";
import { shown } from "../state/loading.ts";
import { messageOf } from "../state/notices.ts";
import { change, view } from "../state/view.ts";
import { Field } from "./field.tsx";

const SEEDS = 100_000;

function setSeed(text: string): boolean {
  change({ seed: text.trim() || undefined }, "push");
  return true;
}

/** A field left blank goes back to the scenario's own value. */
export function BatchFields(): JSX.Element {
  const { runs, seed } = shown.value ?? view.value;
  const [refusal, setRefusal] = useState("");

  function setRuns(text: string): boolean {
    try {
      change({ runs: readCount("runs", text) }, "push");
      return true;
    } catch (error) {
      setRefusal(messageOf(error));
      return false;
    }
  }

  return (
    <section class="panel-section batch" aria-label="Batch">
      <label for="runs">Runs</label>
      <Field
        value={runs ? grouped(runs) : ""}
        onCommit={setRuns}
        input={{ id: "runs", inputMode: "numeric", "aria-describedby": "runs-refusal" }}
      />
      <label for="seed">Seed</label>
      <Field value={seed ?? ""} onCommit={setSeed} input={{ id: "seed" }} />
      <button type="button" class="button" onClick={() => setSeed(`${Math.floor(Math.random() * SEEDS)}`)}>
        Reroll
      </button>
      <p id="runs-refusal" class="refusal" role="alert">
        {refusal}
      </p>
    </section>
  );
}
