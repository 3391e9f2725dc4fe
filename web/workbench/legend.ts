import { element } from "./dom.ts";
import type { Series } from "./series.ts";

/** A checkbox for each colour, because one tall bar of timeouts can flatten all the rest. */
export function legend(series: Series[], onChange: (shown: Series[]) => void): HTMLElement {
  const boxes = new Map(
    series.map(({ colour }) => [
      colour,
      element("input", { type: "checkbox", checked: "", style: `--swatch: ${colour}` }),
    ]),
  );
  const labels = [...boxes].map(([colour, box]) => {
    const sharing = series.filter((ending) => ending.colour === colour);
    return element("label", {}, box, sharing.length > 1 ? `${sharing.length} rarer endings` : sharing[0].id);
  });
  const group = element("div", { class: "legend", role: "group", "aria-label": "Endings shown" }, ...labels);
  group.addEventListener("change", () => onChange(series.filter(({ colour }) => boxes.get(colour)?.checked)));
  return group;
}
