// The five options of one decision, term by term.
import type { JSX } from "preact";
import { signed } from "../../../../src/page/helpers.ts";
import { asPercent } from "../data/time.ts";
import { Glyph } from "../parts/glyph.tsx";
import type { EventOf, Order, Term } from "./events.ts";
import type { War } from "./situation.ts";
import { ORDER_NAMES } from "./wording.ts";

const TERMS: Record<Term, string> = {
  control: "Control",
  supply: "Supply",
  risk: "Risk",
  politics: "Politics",
  noise: "Noise",
};

function Signed({ value }: { value: number }): JSX.Element {
  return (
    <data value={value} class={value === 0 ? "muted" : undefined}>
      {value === 0 ? "0" : signed(value, (size) => size.toFixed(2))}
    </data>
  );
}

export function Scores({ war, order: { order: chosen, scores } }: { war: War; order: EventOf<"order"> }): JSX.Element {
  const longest = Math.max(...Object.values(scores).map((score) => Math.abs(score?.total ?? 0))) || 1;
  const terms = Object.keys(TERMS) as Term[];
  const row = (order: Order): JSX.Element => {
    const score = scores[order];
    return (
      <tr key={order} aria-current={order === chosen} class={score ? undefined : "muted"}>
        <th scope="row">
          {order === chosen && <Glyph shape="check" tone="accent" />}
          {ORDER_NAMES[order]} <small>{score && war.regions.get(score.region)?.name}</small>
        </th>
        {score ? (
          <>
            {terms.map((term) => (
              <td key={term}>
                <Signed value={score[term]} />
              </td>
            ))}
            <td>
              <Signed value={score.total} />
              <span
                class="war-total"
                data-negative={score.total < 0}
                style={{ "--size": asPercent(Math.abs(score.total) / longest / 2) }}
              />
            </td>
          </>
        ) : (
          <td colSpan={terms.length + 1}>not open</td>
        )}
      </tr>
    );
  };
  return (
    <table class="war-scores" aria-label="Scores">
      <thead>
        <tr>
          {["Option", ...Object.values(TERMS), "Score"].map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{(Object.keys(ORDER_NAMES) as Order[]).map(row)}</tbody>
    </table>
  );
}
