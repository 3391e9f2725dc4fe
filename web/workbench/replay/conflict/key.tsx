// Who is who, and what the map's signs mean. It lists only signs that this scenario can show.
import type { ComponentChildren, JSX } from "preact";
import { counted, figure } from "../../../../src/page/helpers.ts";
import { Arrow } from "./arrows.tsx";
import type { Board } from "./board.ts";
import { strengthOf } from "./counters.tsx";
import { Emblem, Icon, SiteIcon } from "./icons.tsx";
import type { Move, Situation, War } from "./situation.ts";
import { symbolOf } from "./terrain.tsx";

export function Factions({ war, situation }: { war: War; situation: Situation }): JSX.Element {
  return (
    <dl class="war-factions">
      {[...war.factions.values()].map((faction) => {
        const strength = strengthOf(situation.pieces.filter(({ force }) => force.faction === faction));
        const held = situation.holders.filter((holder) => holder === faction).length;
        return (
          <div key={faction.id} data-hue={faction.hue}>
            <dt>
              <Emblem faction={faction} /> {faction.name}
            </dt>
            <dd>
              <data value={strength}>{figure(strength >= 10 ? Math.round(strength) : strength)}</data>
              <span class="muted">{situation.friends.has(faction) ? "strong" : "known"}</span>
              {war.regions.size > 1 && <small>{counted(held, "region")}</small>}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function Sample({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <svg class="war-sample" viewBox="-14 -8 28 16" aria-hidden="true">
      {children}
    </svg>
  );
}

export function Key({ war, board }: { war: War; board: Board }): JSX.Element {
  const { rules, regions, terrains, orders } = war;
  const canMove = orders.size > 0 && regions.size > 1;
  const arrow = (kind: Move["kind"]): JSX.Element => (
    <Sample>
      <Arrow kind={kind} from={[-13, 1]} to={[13, 1]} width={4} />
    </Sample>
  );
  const line = (name: string, path = "M-12 0h24"): JSX.Element => (
    <Sample>
      <path class={name} d={path} />
    </Sample>
  );
  const hasChannels = board.cells.some(({ edges }) => edges.some(({ kind }) => kind === "channel"));
  const signs: [isShown: unknown, sign: JSX.Element, meaning: string][] = [
    [true, line("war-bars", "M-12 0h10M2 0h10"), "Morale, supply"],
    [true, <Icon kind="battle" />, "Battle, with losses"],
    [canMove, arrow("ordered"), "Ordered"],
    [canMove, arrow("marching"), "Marching"],
    [canMove, arrow("withdrawing"), "Withdrawing"],
    [rules.movement.rout_below > 0, arrow("routed"), "Routed"],
    [canMove, arrow("intercepted"), "Intercepted"],
    [orders.size > 0, <Icon kind="defend" />, "Defending"],
    [orders.size > 0, <Icon kind="request_support" />, "Calling for support"],
    [rules.supply, <Icon kind="source" />, "Supply source"],
    [rules.supply, line("war-supply"), "Supply line"],
    [rules.supply, <Icon kind="cut-off" />, "Cut off"],
    [Object.keys(rules.sites).length > 0, <SiteIcon status={0.6} />, "Site, filled as it works"],
    [board.routes.length > 0, line("war-routes"), "Also a border"],
    [hasChannels, line("war-strait"), "No border"],
    ...[...terrains].map(([id, name]): [true, JSX.Element, string] => [
      true,
      line("war-symbol", symbolOf(id, terrains)),
      name,
    ]),
  ];
  return (
    <ul class="war-key" aria-label="Key">
      {signs
        .filter(([isShown]) => isShown)
        .map(([, sign, meaning], turn) => (
          <li key={turn}>
            {sign}
            {meaning}
          </li>
        ))}
    </ul>
  );
}
