import type { Command } from "commander";
import { wholeNumber } from "../flags.ts";
import { print } from "../terminal.ts";

/** A browser keeps drafts by port, so the default is a fixed one. */
const DEFAULT_PORT = 7425;

async function ui(source: string | undefined, { port }: { port: number }): Promise<void> {
  // Imported here, so that no other command pays for loading an HTTP server.
  const [{ follow }, { serve }] = await Promise.all([import("../ui/follow.ts"), import("../ui/server.ts")]);
  print(await serve(port, source === undefined ? undefined : await follow(source)));
  process.stderr.write("The workbench is at that address. Ctrl-C stops it.\n");
}

export function addUi(program: Command): void {
  program
    .command("ui [scenario]")
    .description("serve the workbench to this machine; given a file, the page follows its changes")
    .option("--port <n>", "the port; 0 picks a free one", wholeNumber(0, 65_535), DEFAULT_PORT)
    .action(ui);
}
