// `run --html`: the workbench's charts as one file, with no script and no request to anywhere.

import { interruptible } from "../../common/interruptible.ts";
import type { Host } from "../../engine/batch.ts";
import { grouped } from "../../scenario/limits.ts";
import { describeProblem } from "../../scenario/problem.ts";
import { atLeastTable } from "../charts/at-least.ts";
import type { Chart } from "../charts/chart.ts";
import COLOURS from "../charts/colours.css?raw";
import { type Fan, traceFans } from "../charts/data/fans.ts";
import type { Measure, Survey } from "../charts/data/survey.ts";
import { endingsChart } from "../charts/endings.ts";
import { fanChart, gaugesByInterest } from "../charts/fan.ts";
import { frequenciesChart } from "../charts/frequencies.ts";
import { gatesChart } from "../charts/gates.ts";
import { lengthsChart } from "../charts/lengths.ts";
import { byInterest, measureChart, measuresOf } from "../charts/measure.ts";
import { batchText, measuresNote, measuresTable, type Notice, noticesOf, precisionText } from "../charts/summary.ts";
import { Markup } from "./markup.ts";
import STYLE from "./report.css?raw";

const MOST = { fans: 12, distributions: 24, lengths: 40, rows: 200 };
const SMALL_PLOT_HEIGHT = 100;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

export async function htmlReport(host: Host, survey: Survey): Promise<string> {
  const gauges = await interruptible(() => gaugesByInterest(survey));
  const fans = await traceFans(host, survey, gauges.slice(0, MOST.fans));
  return interruptible(() => page(survey, fans, gauges.length));
}

function page(survey: Survey, fans: Fan[], gaugeCount: number): string {
  const markup = new Markup();
  const { result, loaded } = survey;
  const { name, model, hash } = result.scenario;
  const notices: Notice[] = [
    ...noticesOf(survey.result),
    ...loaded.warnings.map((problem): Notice => ({ tone: "warning", text: `Warning: ${describeProblem(problem)}` })),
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
    markup.element("hgroup", {}, markup.element("h1", {}, name), markup.element("p", {}, batchText(result))),
    result.precision && markup.element("p", {}, precisionText(result.precision, result.runs)),
    ...notices.map(({ tone, text }) => markup.element("p", { class: `notice ${tone}` }, text)),
    markup.element(
      "div",
      { class: "charts" },
      ...mainCharts(survey).map((chart) => markup.card(chart, ["narrow", "wide"])),
    ),
    ...fanSection(markup, survey, fans, gaugeCount),
    ...measureSection(markup, survey),
  );
  const footer = markup.element(
    "footer",
    {},
    `Tickwright ${result.engine} · ${model} model · scenario ${hash.slice(0, 12)}`,
  );
  return `<!doctype html>\n${markup.element("html", { lang: "en" }, head, markup.element("body", {}, main, footer)).outerHTML}\n`;
}

function mainCharts(survey: Survey): Chart[] {
  const subject = { survey };
  const frequencies = { most: MOST.rows, withAnswers: true };
  return [
    endingsChart(subject, MOST.rows),
    lengthsChart(subject, MOST.lengths),
    gatesChart(subject),
    frequenciesChart(subject, "incident", frequencies),
    frequenciesChart(subject, "card", frequencies),
  ].filter((chart) => chart !== undefined);
}

/** Small charts under one heading, which says so if they are only some of `total`. */
function gallery(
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

function fanSection(markup: Markup, survey: Survey, fans: Fan[], gaugeCount: number): HTMLElement[] {
  const { tickName } = survey.loaded.model;
  const charts = fans.map((fan) => fanChart({ fan, ended: "kept", tickName }, SMALL_PLOT_HEIGHT));
  return gallery(markup, "Values over time", charts, gaugeCount);
}

function measureSection(markup: Markup, survey: Survey): HTMLElement[] {
  const subject = { survey };
  const measures = measuresOf(subject);
  const drawn = byInterest(subject, measures).slice(0, MOST.distributions);
  const charts = drawn.map((measure) => measureChart(subject, measure, SMALL_PLOT_HEIGHT));
  const atLeast = (measure: Measure): HTMLElement | undefined => {
    const table = atLeastTable(subject, measure);
    const summary = markup.element("summary", {}, "At least");
    return table && markup.element("details", {}, summary, markup.table(table.headings, table.rows));
  };
  const { headings, rows } = measuresTable(subject, measures);
  const note = measuresNote(rows);
  const title = "All metrics and inputs";
  return [
    ...gallery(markup, "Distributions", charts, measures.length, drawn.map(atLeast)),
    markup.element("h2", {}, title),
    markup.element(
      "section",
      { class: "card scroll", tabindex: "0", "aria-label": title },
      markup.table(headings, rows),
      ...(note ? [markup.element("p", {}, note)] : []),
    ),
  ];
}
