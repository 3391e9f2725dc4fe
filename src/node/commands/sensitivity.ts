import type { Command } from "commander";

export function addSensitivity(program: Command): void {
  program.command("sensitivity <scenario>");
}
