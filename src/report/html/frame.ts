// What every one-file report has: its heading, notices and charts, with no script and no request to anywhere.
import type { Provenance } from "../../batch/result.ts";
import { grouped } from "../../scenario/limits.ts";
import { describeProblem, type Problem } from "../../scenario/problem.ts";
import type { Chart } from "../charts/chart.ts";
import COLOURS from "../charts/colours.css?raw";
import type { Notice } from "../charts/summary.ts";
import type { Markup } from "./markup.ts";
import STYLE from "./report.css?raw";

export interface Frame extends Pick<Provenance, "engine" | "scenario"> {
  /** What was played, under the scenario's name. */
  caption: string;
  /** What it comes to, a paragraph each. */
  findings?: readonly string[];
  notices: readonly Notice[];
  charts: readonly Chart[];
}

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** `warnings` are the scenario's own, and `sections` follow the charts. */
export function framed(markup: Markup, frame: Frame, warnings: readonly Problem[], sections: HTMLElement[]): string {
  const { engine, scenario, caption, findings = [], charts } = frame;
  const { name, model, hash } = scenario;
  const notices: Notice[] = [
    ...frame.notices,
    ...warnings.map((problem): Notice => ({ tone: "warning", text: `Warning: ${describeProblem(problem)}` })),
  ];
  const head = markup.element(
    "head",
    {},
    markup.element("meta", { charset: "utf-8" }),
    markup.element("meta", { "http-equiv": "Content-Security-Policy", content: POLICY }),
    markup.element("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    markup.title(`${name} · Tickwright`),
    markup.element("link", { rel: "icon", href: "data:," }),
    markup.element("style", {}, COLOURS, STYLE),
  );
  const main = markup.element(
    "main",
    {},
    markup.element("hgroup", {}, markup.element("h1", {}, name), markup.element("p", {}, caption)),
    ...findings.map((text) => markup.element("p", {}, text)),
    ...notices.map(({ tone, text }) => markup.element("p", { class: `notice ${tone}` }, text)),
    markup.element("div", { class: "charts" }, ...charts.map((chart) => markup.card(chart, ["narrow", "wide"]))),
    ...sections,
  );
  const footer = markup.element("footer", {}, `Tickwright ${engine} · ${model} model · scenario ${hash.slice(0, 12)}`);
  return `<!doctype html>\n${markup.element("html", { lang: "en" }, head, markup.element("body", {}, main, footer)).outerHTML}\n`;
}

export function tableSection(
  markup: Markup,
  title: string,
  { headings, rows }: { headings: string[]; rows: string[][] },
  note?: string | false,
): HTMLElement[] {
  const attributes = { class: "card scroll", tabindex: "0", "aria-label": title };
  return [
    markup.element("h2", {}, title),
    markup.element("section", attributes, markup.table(headings, rows), !!note && markup.element("p", {}, note)),
  ];
}

/** Small charts under one heading, which says so if they are only some of `total`. */
export function gallery(
  markup: Markup,
  title: string,
  charts: Chart[],
  total: number,
  extras: (HTMLElement | undefined)[] = [],
): HTMLElement[] {
  if (charts.length === 0) return [];
  const heading = charts.length < total ? `${title} (${charts.length} of ${grouped(total)})` : title;
  // What every chart would say is said once.
  const shared = charts.length > 1 && charts.every(({ note }) => note === charts[0].note);
  const cards = charts.map((chart, index) =>
    markup.card(shared ? { ...chart, note: "" } : chart, ["narrow"], extras[index]),
  );
  return [
    markup.element("hgroup", {}, markup.element("h2", {}, heading), shared && markup.element("p", {}, charts[0].note)),
    markup.element("div", { class: "gallery" }, ...cards),
  ];
}
