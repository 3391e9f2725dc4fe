import type { Command } from "commander";
import { showReport } from "../../report/show.ts";
import { type ScenarioFlags, withScenarioFlags } from "../flags.ts";
import { loadAll } from "../scenarios.ts";
import { paint, print, printJson } from "../terminal.ts";

async function show(source: string, flags: ScenarioFlags): Promise<void> {
  const [loaded] = await loadAll([source], flags);
  if (flags.json) printJson(loaded.document);
  else print(await showReport(loaded, paint));
}

export function addShow(program: Command): void {
  withScenarioFlags(
    program.command("show <scenario>").description("print the merged scenario, and where each value came from"),
  ).action(show);
}
