// Lays out a finished batch.
import type { Problem, Result } from "../../src/index.ts";
import { MODELS } from "../../src/models/index.ts";
import { describeRunError } from "../../src/report/errors.ts";
import { capitalised, counted } from "../../src/report/layout.ts";
import { grouped } from "../../src/scenario/limits.ts";
import { describeProblem } from "../../src/scenario/problem.ts";
import { lengthsChart, ratesChart } from "./charts.ts";
import { type Child, element } from "./dom.ts";
import { gatesTable } from "./gates.ts";
import { legend } from "./legend.ts";
import { metricsTable } from "./metrics.ts";
import { seriesOf } from "./series.ts";

let resizing: ResizeObserver | undefined;

export async function showResult(container: HTMLElement, result: Result, warnings: readonly Problem[]): Promise<void> {
  const { histogram, gates, sampleSize, runs } = result;
  const tickName = (await MODELS.get(result.scenario.model)?.())?.tickName ?? "tick";
  const series = seriesOf(result);
  const [rates, lengths] = [element("div", { id: "rates" }), element("div", { id: "lengths" })];
  let stacked = series;
  const drawLengths = (shown: typeof series): void => {
    stacked = shown;
    lengths.replaceChildren(lengthsChart(shown, histogram, tickName, lengths.clientWidth));
  };
  const sampled = sampleSize < runs ? ` the first ${grouped(sampleSize)}` : "";
  const held = gates.filter((gate) => gate.passed).length;
  const bins = histogram.width > 1 ? `, in bins of ${counted(histogram.width, tickName)}` : "";

  container.replaceChildren(
    heading(result),
    ...notices(result, warnings),
    element(
      "div",
      { class: "charts" },
      card("How runs end", "Share of runs, with its 95% interval.", rates, neverReached(result)),
      card(
        `${capitalised(tickName)}s until each ending`,
        `Run lengths${sampled && ` of${sampled}`}${bins}. Click an ending to hide it.`,
        lengths,
        legend(series, drawLengths),
      ),
    ),
    ...(gates.length > 0 ? [card("Gates", `${held} of ${gates.length} hold.`, gatesTable(gates))] : []),
    card(
      "Metrics",
      `Measured as each run ends.${sampled && ` Percentiles use${sampled} values.`}`,
      metricsTable(result),
    ),
  );

  // Drawn at the width that they have, because scaling would shrink their text.
  let drawnWidth = 0;
  const draw = (): void => {
    if ([0, drawnWidth].includes(rates.clientWidth)) return;
    drawnWidth = rates.clientWidth;
    rates.replaceChildren(ratesChart(series, drawnWidth));
    drawLengths(stacked);
  };
  draw();
  resizing?.disconnect();
  resizing = new ResizeObserver(() => requestAnimationFrame(draw));
  resizing.observe(rates);
}

function heading({ scenario, runs, seed, digest }: Result): HTMLElement {
  const fingerprint = element("code", { id: "digest", title: digest }, digest.slice(0, 12));
  return element(
    "hgroup",
    {},
    element("h2", {}, scenario.name),
    element("p", {}, `${counted(runs, "run")} · seed `, element("bdi", {}, seed), " · digest ", fingerprint),
  );
}

function notices({ errors, warnings }: Result, problems: readonly Problem[]): HTMLElement[] {
  return [
    ...errors.map((error) => element("p", { class: "notice bad" }, describeRunError(error))),
    ...[...problems.map(describeProblem), ...warnings].map((warning) =>
      element("p", { class: "notice warn" }, `Warning: ${warning}.`),
    ),
  ];
}

function card(title: string, note: string, ...content: Child[]): HTMLElement {
  return element("section", {}, element("h3", {}, title), element("p", { class: "note" }, note), ...content);
}

function neverReached({ endings }: Result): Child {
  const ids = Object.keys(endings).filter((id) => endings[id].count === 0);
  return ids.length > 0 && element("p", { class: "note" }, `No run ended in: ${ids.join(", ")}.`);
}
