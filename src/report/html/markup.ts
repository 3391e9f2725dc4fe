// A report is built as a document and then printed, so that a scenario's text can only ever be text.
import { parseHTML } from "linkedom/worker";
import { type Chart, type Drawing, targetText } from "../charts/chart.ts";

type Child = Node | string | false | undefined;

/** The width of a chart on a phone, and in one of two columns. */
const WIDTHS = { narrow: 326, wide: 540 };

export class Markup {
  readonly document: Document = parseHTML("<!doctype html><html></html>").document;

  element(name: string, attributes: Record<string, string>, ...children: Child[]): HTMLElement {
    const element = this.document.createElement(name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.append(...children.filter((child) => child !== false && child !== undefined));
    return element;
  }

  /** linkedom prints a page's title as it is, unlike all other text, so it is given one already escaped. */
  title(text: string): HTMLElement {
    return this.element("title", {}, this.document.createTextNode(text).toString());
  }

  /** With no script to redraw it, a chart comes in each width that it may need, and the style sheet shows one. */
  card(chart: Chart, sizes: (keyof typeof WIDTHS)[], extra?: Child): HTMLElement {
    const drawings = sizes.map((size) => {
      const drawing = chart.draw?.({ width: WIDTHS[size], document: this.document });
      return drawing && this.element("div", sizes.length > 1 ? { class: size } : {}, this.#withTitles(drawing));
    });
    const heading = this.element(sizes.length > 1 ? "h2" : "h3", {}, chart.title);
    return this.element(
      "section",
      { class: "card" },
      heading,
      ...drawings,
      chart.note !== "" && this.element("p", {}, chart.note),
      extra,
    );
  }

  table(headings: string[], rows: string[][]): HTMLElement {
    const head = this.element("tr", {}, ...headings.map((heading) => this.element("th", { scope: "col" }, heading)));
    const body = rows.map(([name, ...cells]) =>
      this.element(
        "tr",
        {},
        this.element("th", { scope: "row" }, name),
        ...cells.map((cell) => this.element("td", {}, cell)),
      ),
    );
    return this.element("table", {}, this.element("thead", {}, head), this.element("tbody", {}, ...body));
  }

  /** A title is both a part's tooltip and what a screen reader says of it. */
  #withTitles({ svg, targets }: Drawing): SVGSVGElement {
    svg.setAttribute("role", "group");
    for (const target of targets) {
      const title = this.document.createElementNS("http://www.w3.org/2000/svg", "title");
      title.textContent = targetText(target);
      target.element.setAttribute("role", "img");
      target.element.append(title);
    }
    return svg;
  }
}
