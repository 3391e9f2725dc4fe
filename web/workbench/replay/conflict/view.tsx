import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { grouped } from "../../../../src/page/scenario.ts";
import { useChoice } from "../choices.ts";
import { Causes } from "../parts/causes.tsx";
import { Panel } from "../parts/panel.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { Values } from "../parts/values.tsx";
import type { Moment, View } from "../view.ts";
import { BattleLanes } from "./battles.tsx";
import { boardOf } from "./board.ts";
import { markOf } from "./events.ts";
import { Factions, Key } from "./key.tsx";
import { Orders } from "./orders.tsx";
import { situationAt, type War, warOf } from "./situation.ts";
import { TableTop } from "./table-top.tsx";
import type { Faction, Force } from "./theatre.ts";
import "./view.css";

/** The columns that only the map can make sense of. */
const MAP_COLUMNS = /^factions\.[^.]+\.(reach|knows)\./;
/** A larger map would freeze the page for many seconds. */
const MAX_REGIONS = 2000;
const SETTLING_MILLISECONDS = 250;

function Conflict(moment: Moment): JSX.Element {
  const { recording, tick } = moment;
  const war = useMemo(() => warOf(recording), [recording]);
  const regions = [...war.regions.values()];
  // Most edits leave the map as it was, and laying it out again would hold up a slider.
  const plan = useMemo(
    () => JSON.stringify(regions.map(({ id, borders, position }) => [id, borders, position])),
    [war],
  );
  const board = useMemo(() => (regions.length <= MAX_REGIONS ? boardOf(regions) : undefined), [plan]);
  const key = useMemo(() => board && <Key war={war} board={board} />, [war, board]);
  const colours = useMemo(() => new Map([...war.factions.values()].map(({ path, hue }) => [path, hue])), [war]);

  const [viewerId = "", setViewerId] = useChoice("seen-by");
  const [forceId = "", setForceId] = useChoice("force");
  const viewer = war.rules.intelligence && war.factions.get(viewerId);
  const situation = useMemo(() => situationAt(war, tick, viewer), [war, tick, viewer]);
  const leading = useMemo(() => leadingForce(war, viewer), [war, viewer]);
  const selected = war.forces.get(forceId) ?? leading;
  const settledTick = Math.min(useSettled(tick), recording.lastTick);
  const onSelect = ({ id }: Force): void => setForceId(id);
  return (
    <>
      <Panel
        title="Map"
        tools={<SeenBy war={war} viewer={viewer} onChoose={(id) => setViewerId(id || undefined)} />}
        class="war"
      >
        <Factions war={war} situation={situation} />
        {board ? (
          <TableTop {...{ war, board, situation, tick, selected, onSelect }} />
        ) : (
          <p class="notice">A map of more than {grouped(MAX_REGIONS)} regions is not drawn.</p>
        )}
        {viewer && board && (
          <small>
            Shaded ground is as last heard of, and a dashed counter is an old sighting, with its age in ticks. The log
            and the charts still tell everything.
          </small>
        )}
        {key}
      </Panel>
      {selected && <Orders {...moment} {...{ war, situation, selected, onSelect }} />}
      <Values {...moment} initial={leadingValues(war)} omitted={MAP_COLUMNS} colours={colours} />
      <Timeline {...moment}>
        <BattleLanes war={war} tick={tick} />
      </Timeline>
      <Causes {...moment} tick={settledTick} initial={leading && `${leading.faction.path}.strength`} />
    </>
  );
}

/** A war changes hundreds of values in each tick. Listing them on the move would make the map stutter. */
function useSettled(tick: number): number {
  const [settled, setSettled] = useState(tick);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(tick), SETTLING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [tick]);
  return settled;
}

/** Until the reader picks one: the viewer's busiest force. */
function leadingForce({ forces, orders }: War, viewer?: Faction): Force | undefined {
  const ranked = [...forces.values()].map((force) => {
    const deeds = orders.get(force.id)?.filter(({ order }) => order !== "hold").length ?? 0;
    return { force, interest: !viewer || force.faction === viewer ? deeds : -1 };
  });
  return ranked.sort((a, b) => b.interest - a.interest)[0]?.force;
}

function leadingValues({ rules, regions }: War): string[] {
  const labels = ["faction.strength", regions.size > 1 ? "faction.regions" : "faction.losses"];
  return [...labels, ...(rules.attrition ? ["faction.morale"] : []), "tension"];
}

function SeenBy({ war, viewer, onChoose }: { war: War; viewer?: Faction; onChoose(id: string): void }): JSX.Element {
  if (!war.rules.intelligence) return <small>No fog of war: every faction sees all of this.</small>;
  return (
    <label class="war-seen-by">
      Seen by
      <select value={viewer?.id ?? ""} onChange={(event) => onChoose(event.currentTarget.value)}>
        <option value="">The umpire (no fog)</option>
        {[...war.factions.values()].map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export const view: View = { Picture: Conflict, markOf };
