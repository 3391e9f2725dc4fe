import type { Command } from "commander";
import { BATCH_FIELDS } from "../../request/command.ts";
import { printable } from "../../scenario/problem.ts";
import { givenValue, withFields } from "../flags.ts";
import { beforeStopping } from "../signals.ts";
import { host } from "../threads.ts";

async function work({ queue, jobs = host.cores }: { queue: string; jobs?: number }): Promise<void> {
  const { serve } = await import("../queue/serve.ts");
  const log = (line: string): void => void process.stderr.write(`${printable(line)}\n`);
  beforeStopping(await serve(queue, { pool: host.pool, threads: jobs, log }));
}

export function addWorker(program: Command): void {
  const command = program
    .command("worker")
    .description("play the batches that other commands send with --queue")
    .requiredOption("--queue <url>", "a Redis or Valkey server, as redis://HOST:PORT", givenValue);
  withFields(command, { jobs: { ...BATCH_FIELDS.jobs, help: "threads to use (default: one for each core)" } }).action(
    work,
  );
}
