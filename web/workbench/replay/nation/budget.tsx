// The budget in force, and what its last revision changed.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { SECTORS, TAXES } from "../../../../src/page/nation.ts";
import { countUntil, tickLabel } from "../data/recording.ts";
import { Panel } from "../parts/panel.tsx";
import type { Moment, Tone } from "../view.ts";
import { Bar } from "./country.tsx";
import { Stepper } from "./stepper.tsx";
import { eventsOf, labelOf, readerAt } from "./term.ts";

/** A full bar is this many times the need. */
const MAX_FUNDING = 2;

const toneOf = (funding: number): Tone => (funding < 0.75 ? "bad" : funding < 0.95 ? "warn" : "accent");

export function Budget(moment: Moment): JSX.Element {
  const { recording, tick } = moment;
  const budgets = useMemo(() => eventsOf(recording, "decision"), [recording]);
  const signed = budgets[countUntil(budgets, tick) - 1]?.tick;
  const read = readerAt(recording, tick);

  const amount = (name: string): JSX.Element => {
    const change = signed === undefined ? 0 : readerAt(recording, signed)(name) - readerAt(recording, signed - 1)(name);
    return (
      <>
        <data value={read(name)}>{read(name).toFixed(2)}</data>
        <small>{Math.abs(change) >= 0.005 && `${change > 0 ? "+" : "−"}${Math.abs(change).toFixed(2)}`}</small>
      </>
    );
  };
  const isEmergency = recording.story.some((event) => event.tick === signed && event.emergency === true);
  const tools = (
    <>
      <small>
        {signed === undefined ? "As at the start" : `Set on ${tickLabel(recording, signed).toLowerCase()}`}
        {isEmergency && ", in an emergency session"}
      </small>
      <Stepper {...moment} noun="budget" events={budgets} />
    </>
  );
  return (
    <Panel title="Budget" tools={tools}>
      <dl class="nation-budget">
        {SECTORS.map((id) => (
          <div key={id} data-tone={toneOf(read(`funding.${id}`))}>
            <dt>{labelOf(id)}</dt>
            <dd>
              {amount(`budget.${id}`)}
              <Bar share={read(`funding.${id}`) / MAX_FUNDING} mark={1 / MAX_FUNDING} />
              <small>{(100 * read(`funding.${id}`)).toFixed(0)}%</small>
            </dd>
          </div>
        ))}
        {TAXES.map((id) => (
          <div key={id}>
            <dt>{id === "vat" ? labelOf(id) : `${labelOf(id)} tax`}</dt>
            <dd>{amount(`tax.${id}`)}</dd>
          </div>
        ))}
      </dl>
      <small>
        Budgets are in % of GDP and taxes in %, each with its last change. A bar is the share of the sector’s need that
        was met that morning.
      </small>
    </Panel>
  );
}
