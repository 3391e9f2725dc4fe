import type { Command } from "commander";

export function addCompare(program: Command): void {
  program.command("compare <scenario>");
}
