// Runs the batch that the address names, again whenever the address or a control changes.
import { loadScenario, run } from "../../src/index.ts";
import { counted } from "../../src/report/layout.ts";
import { showFailure, showProgress, showStarted, showStopped } from "./activity.ts";
import { checkAddress, readAddress, writeAddress } from "./address.ts";
import { fillPicker, readControls, showAddress, showDefaults } from "./controls.ts";
import { byId } from "./dom.ts";

// The chart library is large, so it loads while the first batch plays.
const view = import("./result.ts");
let running: AbortController | undefined;

async function runAddress(): Promise<void> {
  running?.abort();
  running = new AbortController();
  const { signal } = running;
  const address = readAddress(location.hash);
  showAddress(address);
  showStarted();

  try {
    const options = checkAddress(address);
    const scenario = await loadScenario(address.scenario);
    const started = performance.now();
    const result = await run(scenario, { ...options, signal, onProgress: showProgress });
    const seconds = (performance.now() - started) / 1000;
    const { showResult } = await view;
    signal.throwIfAborted();
    await showResult(byId("result"), result, scenario.warnings);
    showDefaults(address, result);
    showStopped(`Played ${counted(result.runs, "run")} in ${seconds.toFixed(2)} s.`);
    document.title = `${scenario.name} · Tickwright`;
  } catch (error) {
    // Whoever aborted this batch has the page now.
    if (signal.aborted) return;
    byId("result").replaceChildren();
    showStopped("");
    showFailure(error);
  }
  running = undefined;
}

function runControls(event: Event): void {
  event.preventDefault();
  const hash = writeAddress(readControls());
  // Enter in a field both changes and submits it.
  if (hash === location.hash && running) return;
  if (hash !== location.hash) history.pushState(null, "", hash);
  void runAddress();
}

function cancel(): void {
  running?.abort();
  running = undefined;
  showStopped(byId("result").hasChildNodes() ? "Cancelled. Below is the last batch that finished." : "Cancelled.");
}

byId("controls").addEventListener("change", runControls);
byId("controls").addEventListener("submit", runControls);
byId("cancel").addEventListener("click", cancel);
addEventListener("hashchange", runAddress);

void runAddress();
fillPicker().catch(showFailure);
