import type { Command } from "commander";
import { listPresets } from "../../presets.ts";
import { table } from "../../report/layout.ts";
import { print, printJson } from "../terminal.ts";

async function list(flags: { json?: boolean }): Promise<void> {
  const presets = await listPresets();
  if (flags.json) printJson(presets);
  else
    print(
      table(
        presets.map(({ name, summary }) => [name, summary]),
        "ll",
      ),
    );
}

export function addList(program: Command): void {
  program.command("list").description("name the bundled presets").option("--json", "print JSON").action(list);
}
