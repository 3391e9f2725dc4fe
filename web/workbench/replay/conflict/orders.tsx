// One force: its condition, and the scores that chose its latest order.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { counted, groupBy } from "../../../../src/page/helpers.ts";
import { countUntil, tickLabel } from "../data/recording.ts";
import { type Gauge, Gauges } from "../parts/gauges.tsx";
import { Panel } from "../parts/panel.tsx";
import type { Moment } from "../view.ts";
import type { Selection } from "./counters.tsx";
import type { EventOf } from "./events.ts";
import { Emblem } from "./icons.tsx";
import { Scores } from "./scores.tsx";
import type { Piece, Situation, War } from "./situation.ts";
import type { Force } from "./theatre.ts";
import { lastSeen, ORDER_NAMES, reasonInWords } from "./wording.ts";
import "./orders.css";

type OrdersProps = Moment & Required<Selection> & { war: War; situation: Situation };

export function Orders(props: OrdersProps): JSX.Element {
  const { war, situation, selected, onSelect } = props;
  const piece = situation.pieces.find(({ force }) => force === selected);
  const isFriend = situation.friends.has(selected.faction);
  const options = useMemo(
    () =>
      [...groupBy(war.forces.values(), ({ faction }) => faction)].map(([faction, forces]) => (
        <optgroup key={faction.id} label={faction.name}>
          {forces.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </optgroup>
      )),
    [war],
  );
  const tools = (
    <select
      aria-label="Force"
      value={selected.id}
      onChange={({ currentTarget }) => onSelect(war.forces.get(currentTarget.value) as Force)}
    >
      {options}
    </select>
  );
  const absence = isFriend ? "not in the field" : "whereabouts unknown";
  const whereabouts = piece ? [piece.region.name, !isFriend && lastSeen(piece.age)] : [absence];
  return (
    <Panel title="Orders" tools={tools} class="war war-orders">
      <p class="war-force">
        <Emblem faction={selected.faction} /> <strong>{selected.name}</strong>{" "}
        {[
          selected.faction.name,
          selected.type,
          ...whereabouts,
          piece?.state?.isCutOff && "cut off",
          piece?.state?.isHidden && "in hiding",
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
      {piece && <Gauges gauges={gaugesOf(piece)} />}
      {isFriend ? <Decision {...props} piece={piece} /> : <p class="replay-empty">An enemy’s orders are not known.</p>}
    </Panel>
  );
}

function gaugesOf({ strength, state }: Piece): Gauge[] {
  const share = (label: string, value: number): Gauge => ({ label, value: Math.round(100 * value), max: 100 });
  const known = state
    ? [share("Morale", state.morale), share("Supply", state.supply), share("Equipment", state.equipment)]
    : [];
  return [{ label: "Strength", value: strength }, ...known];
}

function Decision({ war, selected, tick, onSeek, piece }: OrdersProps & { piece?: Piece }): JSX.Element {
  const history = war.orders.get(selected.id) ?? [];
  const count = countUntil(history, tick);
  const order: EventOf<"order"> | undefined = history[count - 1];
  if (history.length === 0) {
    const reason = war.rules.factions[selected.faction.id].doctrine ? "" : ": its faction has no doctrine, so it holds";
    return <p class="replay-empty">It gets no order in this run{reason}.</p>;
  }
  const leap = (label: string, to?: { tick: number }): JSX.Element => (
    <button type="button" class="button quiet" aria-disabled={!to} onClick={() => to && onSeek(to.tick)}>
      {label}
    </button>
  );
  return (
    <>
      <div class="war-decision">
        <p>
          <strong>
            {order ? `${ORDER_NAMES[order.order]}: ${war.regions.get(order.region)?.name}` : "No order yet"}
          </strong>
          {order?.reason && (
            <small class="war-reason">
              {reasonInWords(order.reason, war.regions.get(order.objective ?? "")?.name)}
            </small>
          )}
          <small>{order ? timingOf(war, order, tick, piece) : "It holds until its first."}</small>
        </p>
        {leap("Earlier", history[count - 2])}
        {leap("Later", history[count])}
      </div>
      {order && <Scores war={war} order={order} />}
    </>
  );
}

function timingOf({ recording }: War, order: EventOf<"order">, tick: number, piece?: Piece): string {
  const when = (moment: number): string => tickLabel(recording, moment).toLowerCase();
  const [chosen, due] = [`Chosen in ${when(order.tick)}`, order.tick + order.delay];
  if (order.delay === 0) return `${chosen}, with no delay.`;
  const delay = `${chosen}, with a delay of ${counted(order.delay, "tick")}`;
  if (due <= tick || !piece?.state || piece.state.order === order.order) return `${delay}.`;
  return `${delay}. Until ${when(due)}, “${ORDER_NAMES[piece.state.order].toLowerCase()}” stands.`;
}
