// Turns a chart on the page into a file that looks the same anywhere.
import type { Chart } from "../../../src/page/charts.ts";
import { shortened } from "../../../src/page/helpers.ts";
import { printable } from "../../../src/page/scenario.ts";

const MARGIN = 16;
const HEADING = 26;
const LINE = 15;
const SMALL_LETTER = 6;

function svgElement(name: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  element.textContent = text;
  return element;
}

/** A copy in which each colour is the one that the page's theme gave it. */
function withResolvedColours(svg: SVGSVGElement): SVGSVGElement {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll("*")];
  for (const [index, original] of [svg, ...svg.querySelectorAll("*")].entries()) {
    for (const paint of ["fill", "stroke"] as const) {
      if (original.hasAttribute(paint)) copies[index].setAttribute(paint, getComputedStyle(original)[paint]);
    }
  }
  copy.querySelector(".targets")?.remove();
  return copy;
}

/** Wrapped to a width, and without control characters, which XML cannot hold even escaped. */
function linesOf(text: string, width: number): string[] {
  const letters = Math.floor(width / SMALL_LETTER);
  return printable(text).match(new RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S{1,${letters}}`, "g")) ?? [];
}

/** The chart under its title, and above its note and the batch that it shows. */
export function standaloneSvg(svg: SVGSVGElement, chart: Chart, source: string): string {
  const { color, fontFamily, backgroundColor } = getComputedStyle(svg.closest(".card") as Element);
  const plotWidth = svg.width.baseVal.value;
  const plotBottom = MARGIN + HEADING + svg.height.baseVal.value;
  const notes = [chart.note, source].flatMap((text) => linesOf(text, plotWidth));
  const size = { width: plotWidth + 2 * MARGIN, height: plotBottom + (notes.length + 1) * LINE + MARGIN / 2 };

  const file = svgElement("svg", {
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    "font-family": fontFamily,
    fill: color,
  });
  const plot = withResolvedColours(svg);
  for (const [key, value] of Object.entries({ x: MARGIN, y: MARGIN + HEADING, overflow: "visible" }))
    plot.setAttribute(key, `${value}`);
  const [heading, small] = [
    { "font-size": 15, "font-weight": 600 },
    { "font-size": 11, opacity: 0.75 },
  ];
  file.append(
    svgElement("title", {}, chart.title),
    svgElement("rect", { ...size, fill: backgroundColor }),
    svgElement("text", { ...heading, x: MARGIN, y: MARGIN + 12 }, shortened(chart.title, 0.8 * plotWidth)),
    plot,
    ...notes.map((line, index) =>
      svgElement("text", { ...small, x: MARGIN, y: plotBottom + (index + 1.25) * LINE }, line),
    ),
  );
  return `${new XMLSerializer().serializeToString(file)}\n`;
}
