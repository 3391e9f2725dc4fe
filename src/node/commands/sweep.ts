import type { Command } from "commander";

export function addSweep(program: Command): void {
  program.command("sweep <scenario>");
}
