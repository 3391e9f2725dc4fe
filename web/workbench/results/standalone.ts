// Turns a chart on the page into a file that looks the same anywhere.
import type { Result } from "../../../src/analysis/result.ts";
import type { Chart } from "../../../src/report/charts/chart.ts";
import { batchText } from "../../../src/report/charts/summary.ts";
import { shortened } from "../../../src/report/charts/text.ts";
import { printable } from "../../../src/scenario/problem.ts";

const MARGIN = 16;
const HEADING = 44;

function svgElement(name: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  // XML cannot hold control characters, even escaped.
  element.textContent = printable(text);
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

export function standaloneSvg(svg: SVGSVGElement, chart: Chart, result: Result): string {
  const { color, fontFamily, backgroundColor } = getComputedStyle(svg.closest(".card") as Element);
  const plotWidth = svg.width.baseVal.value;
  const [width, height] = [plotWidth + 2 * MARGIN, svg.height.baseVal.value + HEADING + 2 * MARGIN];
  const source = shortened(`${result.scenario.name}: ${batchText(result)}`, 1.2 * plotWidth);

  const file = svgElement("svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": fontFamily,
    fill: color,
  });
  const plot = withResolvedColours(svg);
  for (const [key, value] of Object.entries({ x: MARGIN, y: MARGIN + HEADING, overflow: "visible" }))
    plot.setAttribute(key, `${value}`);
  file.append(
    svgElement("title", {}, chart.title),
    svgElement("desc", {}, chart.note),
    svgElement("rect", { width, height, fill: backgroundColor }),
    svgElement(
      "text",
      { x: MARGIN, y: MARGIN + 12, "font-size": 15, "font-weight": 600 },
      shortened(chart.title, 0.8 * plotWidth),
    ),
    svgElement("text", { x: MARGIN, y: MARGIN + 30, "font-size": 11, opacity: 0.7 }, source),
    plot,
  );
  return `${new XMLSerializer().serializeToString(file)}\n`;
}
