// Each region's name, holder and sites above its counters, and the losses of its battle below them.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { figure } from "../../../../src/page/helpers.ts";
import { frameAt } from "../data/recording.ts";
import type { Layer } from "./ground.tsx";
import { Emblem, Icon, SiteIcon } from "./icons.tsx";
import type { Battle } from "./situation.ts";
import { anchorOf, type Camp, type Sheet } from "./stacks.ts";
import type { Region } from "./theatre.ts";
import { brief, wholePercent } from "./wording.ts";

type LabelsProps = Layer & { camps: Map<number, Camp>; tick: number };

const MAX_SITES = 4;
/** On a small map, the losses of more battles than this would hide it. */
const FEW_BATTLES = 3;
/** In pixels. Below it, a battle's losses are wider than its region and cover the names beside it. */
const MIN_SCALE_FOR_LOSSES = 80;

export function Labels(props: LabelsProps): JSX.Element {
  const { war, sheet, situation, camps } = props;
  const hasRoom =
    sheet.detail === "names" || (sheet.scale >= MIN_SCALE_FOR_LOSSES && situation.battles.length <= FEW_BATTLES);
  return (
    <>
      {[...war.regions.values()].map((region) => (
        <Label key={region.id} {...props} region={region} />
      ))}
      {situation.battles.map((battle) => (
        <Toll key={battle.region.id} {...battle} hasRoom={hasRoom} translate={beside(sheet, camps, battle.region, 1)} />
      ))}
    </>
  );
}

/** The top of a region's counters, or their foot, as a CSS translation. */
function beside(sheet: Sheet, camps: Map<number, Camp>, { index }: Region, side: 1 | -1): string {
  const [x, y] = anchorOf(sheet, index);
  const offset = (camps.get(index)?.height ?? sheet.counter.height / 3) / 2;
  return `${Math.round(x)}px ${Math.round(y + side * offset)}px`;
}

function Label({ war, sheet, situation, camps, tick, region }: LabelsProps & { region: Region }): JSX.Element {
  const holder = situation.holders[region.index];
  const translate = beside(sheet, camps, region, -1);
  // Under fog a site is known to be there, but not how well it works.
  const statuses = region.sites.map(({ path }) =>
    situation.veiled[region.index] ? undefined : (frameAt(war.recording, tick)[`${path}.status`] as number),
  );
  return useMemo(() => {
    const facts = [
      `${region.name}: ${holder?.name ?? "nobody"}`,
      `Move cost ${figure(region.moveCost)}, defense ${figure(region.defense)}`,
      ...statuses.map((status, turn) => {
        const { name } = region.sites[turn];
        return status === undefined ? name : `${name}: ${wholePercent(status)} working`;
      }),
    ].join("\n");
    const hasIcons = sheet.detail === "names";
    return (
      <div class="war-label" role="img" aria-label={facts} title={facts} style={{ translate }}>
        {holder && <Emblem faction={holder} />}
        {sheet.detail !== "emblems" && <span>{region.name}</span>}
        {hasIcons && war.rules.supply && region.isSource && <Icon kind="source" />}
        {hasIcons && statuses.slice(0, MAX_SITES).map((status = 1, turn) => <SiteIcon key={turn} status={status} />)}
      </div>
    );
  }, [region, sheet, holder, translate, statuses.join()]);
}

function Toll({ region, sides, hasRoom, translate }: Battle & { hasRoom: boolean; translate: string }): JSX.Element {
  const tolls = sides.map(({ faction, losses }) => `${faction.name} lost ${figure(losses)}`);
  const text = `Battle in ${region.name}: ${tolls.join(", ")}`;
  return (
    <div class="war-battle" role="img" aria-label={text} title={text} style={{ translate }}>
      <Icon kind="battle" />
      {hasRoom &&
        sides.map(({ faction, losses }) => (
          <span key={faction.id}>
            <Emblem faction={faction} />
            <data value={losses}>−{brief(losses)}</data>
          </span>
        ))}
    </div>
  );
}
