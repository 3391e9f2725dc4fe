import type { GateResult } from "../../src/index.ts";
import { figure } from "../../src/report/layout.ts";
import { element, table } from "./dom.ts";

export function gatesTable(gates: GateResult[]): HTMLElement {
  const failedFirst = gates.toSorted((a, b) => +a.passed - +b.passed);
  return table(
    "Gates",
    ["Gate", "Verdict", "Value", "Band", "95% interval", "Against the band"],
    failedFirst.map((gate) => [
      gate.id,
      verdict(gate),
      shownValue(gate),
      band(gate),
      gate.low !== null && gate.high !== null && `${figure(gate.low)} to ${figure(gate.high)}`,
      gauge(gate),
    ]),
  );
}

function verdict({ passed, level }: GateResult): HTMLElement {
  const [tone, words] = passed ? ["good", "✓ holds"] : level === "warn" ? ["warn", "! warns"] : ["bad", "✕ fails"];
  return element("span", { class: `verdict ${tone}` }, words);
}

function shownValue({ value, min, max, passed }: GateResult): string {
  if (value === null) return "none";
  // A near miss must not be rounded into its band.
  const rounded = Number(figure(value).replaceAll(",", ""));
  const looksInside = rounded >= (min ?? -Infinity) && rounded <= (max ?? Infinity);
  return looksInside === passed ? figure(value) : `${value}`;
}

function band({ min, max }: GateResult): string {
  if (min === null) return `at most ${max}`;
  return max === null ? `at least ${min}` : `${min} to ${max}`;
}

/** The band shaded, the interval as a line and the value as a dot, on a scale of the gate's own. */
function gauge({ value, low, high, min, max }: GateResult): HTMLElement | false {
  if (value === null || low === null || high === null) return false;
  const marks = [value, low, high, min, max].filter((mark) => mark !== null);
  const [least, most] = [Math.min(...marks), Math.max(...marks)];
  const place = (mark: number): number => (most > least ? 15 + (70 * (mark - least)) / (most - least) : 50);
  const part = (name: string, from: number, to: number): HTMLElement =>
    element("span", { class: name, style: `left: ${from}%; width: ${to - from}%` });
  return element(
    "span",
    { class: "gauge", "aria-hidden": "true" },
    part("band", min === null ? 0 : place(min), max === null ? 100 : place(max)),
    part("interval", place(low), place(high)),
    element("span", { class: "value", style: `left: ${place(value)}%` }),
  );
}
