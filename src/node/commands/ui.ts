import type { Command } from "commander";
import { count } from "../../request/fields.ts";
import { withFields } from "../flags.ts";
import { print } from "../terminal.ts";

/** A browser keeps drafts by port, so the default is a fixed one. */
const DEFAULT_PORT = 7425;

async function ui(source: string | undefined, { port = DEFAULT_PORT }: { port?: number }): Promise<void> {
  // Imported here, so that no other command pays for loading an HTTP server.
  const [{ follow }, { serve }] = await Promise.all([import("../ui/follow.ts"), import("../ui/server.ts")]);
  print(await serve(port, source === undefined ? undefined : await follow(source)));
  process.stderr.write("The workbench is at that address. Ctrl-C stops it.\n");
}

export function addUi(program: Command): void {
  const command = program
    .command("ui [scenario]")
    .description("serve the workbench to this machine; given a file, the page follows its changes");
  const help = `the port; 0 picks a free one (default: ${DEFAULT_PORT})`;
  withFields(command, { port: { ...count(0, 65_535), help } }).action(ui);
}
