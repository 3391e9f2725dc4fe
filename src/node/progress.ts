import type { Progress } from "../batch/run.ts";
import { costText, duration } from "../report/cost.ts";
import { grouped } from "../scenario/limits.ts";
import { printable } from "../scenario/problem.ts";

const { stderr } = process;
/** A terminal redraws one line. A log gets a new line now and then. */
const PERIOD_MILLISECONDS = stderr.isTTY ? 200 : 1000;
const LOG_LINES_APART = 5;
const CLEAR_LINE = "\r\u001b[K";

function describe({ done, runs, solving }: Progress, elapsed: number): string {
  if (solving) return `${solving.stage}, ${grouped(solving.states)} states, ${duration(elapsed)} so far`;
  const left = duration((elapsed * (runs - done)) / done);
  return `${Math.floor((100 * done) / runs)}% (${grouped(done)} of ${grouped(runs)} runs), ${left} left`;
}

/** Shows how far `work` has got, unless it finishes before anyone would wonder. */
export async function withProgress<T>(
  label: string,
  work: (onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  const started = performance.now();
  let latest: Progress | undefined;
  let beats = 0;

  const timer = setInterval(() => {
    const elapsed = (performance.now() - started) / 1000;
    const status = latest ? describe(latest, elapsed) : `working, ${duration(elapsed)} so far`;
    if (stderr.isTTY) stderr.write(CLEAR_LINE + `${status}  ${printable(label)}`.slice(0, (stderr.columns || 80) - 1));
    else if (beats % LOG_LINES_APART === 0) stderr.write(`${printable(label)}: ${status}\n`);
    beats++;
  }, PERIOD_MILLISECONDS);

  try {
    return await work((progress) => {
      if (!progress.estimate) latest = progress;
      else
        stderr.write(
          `${stderr.isTTY ? CLEAR_LINE : ""}${printable(label)}: searching will take ${costText(progress.estimate)}\n`,
        );
    });
  } finally {
    clearInterval(timer);
    if (stderr.isTTY && beats > 0) stderr.write(CLEAR_LINE);
  }
}
