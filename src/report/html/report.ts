// `run --html`: the workbench's charts as one file.

import { interruptible } from "../../common/interruptible.ts";
import type { Host } from "../../engine/batch.ts";
import { atLeastTable } from "../charts/at-least.ts";
import type { Chart } from "../charts/chart.ts";
import { choicesChart } from "../charts/choices.ts";
import { type Fan, traceFans } from "../charts/data/fans.ts";
import type { Measure, Survey } from "../charts/data/survey.ts";
import { endingsChart } from "../charts/endings.ts";
import { fanChart, gaugesByInterest } from "../charts/fan.ts";
import { frequenciesChart } from "../charts/frequencies.ts";
import { gatesChart } from "../charts/gates.ts";
import { lengthsChart } from "../charts/lengths.ts";
import { byInterest, measureChart, measuresOf } from "../charts/measure.ts";
import { batchText, measuresNote, measuresTable, noticesOf, precisionText } from "../charts/summary.ts";
import { framed, gallery, tableSection } from "./frame.ts";
import { Markup } from "./markup.ts";

const MOST = { fans: 12, distributions: 24, lengths: 40, rows: 200 };
const SMALL_PLOT_HEIGHT = 100;

export async function htmlReport(host: Host, survey: Survey): Promise<string> {
  const gauges = await interruptible(() => gaugesByInterest(survey));
  const fans = await traceFans(host, survey, gauges.slice(0, MOST.fans));
  return interruptible(() => page(survey, fans, gauges.length));
}

function page(survey: Survey, fans: Fan[], gaugeCount: number): string {
  const markup = new Markup();
  const { result, loaded } = survey;
  const frame = {
    ...result,
    caption: batchText(result),
    findings: result.precision && [precisionText(result.precision, result.runs)],
    notices: noticesOf(result),
    charts: mainCharts(survey),
  };
  const sections = [...fanSection(markup, survey, fans, gaugeCount), ...measureSection(markup, survey)];
  return framed(markup, frame, loaded.warnings, sections);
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
    choicesChart(subject, MOST.rows),
  ].filter((chart) => chart !== undefined);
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
  const table = measuresTable(subject, measures);
  return [
    ...gallery(markup, "Distributions", charts, measures.length, drawn.map(atLeast)),
    ...tableSection(markup, "All metrics and inputs", table, measuresNote(table.rows)),
  ];
}
