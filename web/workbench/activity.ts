// What the page is doing: the status line, the progress bar, and why a batch could not run.
import type { Progress } from "../../src/analysis/run.ts";
import { InputError } from "../../src/index.ts";
import { byId } from "./dom.ts";

const bar = byId<HTMLProgressElement>("progress");
const failure = byId("failure");

function show(status: string, busy: boolean): void {
  byId("status").textContent = status;
  byId("result").ariaBusy = `${busy}`;
  byId<HTMLButtonElement>("cancel").disabled = !busy;
  bar.hidden = !busy;
}

export function showStarted(): void {
  failure.hidden = true;
  bar.removeAttribute("value");
  show("Running…", true);
}

export function showProgress({ done, runs }: Progress): void {
  bar.value = done / runs;
}

export function showStopped(status: string): void {
  show(status, false);
}

export function showFailure(error: unknown): void {
  const isInput = error instanceof InputError;
  if (!isInput) console.error(error);
  const heading = isInput ? "This batch cannot run." : "Something went wrong. Reloading the page may help.";
  failure.textContent = `${heading}\n${error instanceof Error ? error.message : error}`;
  failure.hidden = false;
}
