// Each region's name, holder and sites above its counters, and the losses of its battle below them.
import type { JSX } from "preact";
import { figure } from "../../../../src/report/layout.ts";
import { frameAt } from "../data/recording.ts";
import type { Layer } from "./ground.tsx";
import { Emblem, Icon, SiteIcon } from "./icons.tsx";
import { anchorOf, type Camp } from "./stacks.ts";
import type { Region } from "./theatre.ts";
import { brief, wholePercent } from "./wording.ts";

const MOST_SITES = 4;

export function Labels({
  war,
  sheet,
  situation,
  camps,
  tick,
}: Layer & { camps: Map<number, Camp>; tick: number }): JSX.Element {
  const frame = frameAt(war.recording, tick);
  const beside = ({ index }: Region, side: 1 | -1): Record<string, string> => {
    const [x, y] = anchorOf(sheet, index);
    const offset = (camps.get(index)?.height ?? sheet.counter.height / 3) / 2;
    return { translate: `${Math.round(x)}px ${Math.round(y + side * offset)}px` };
  };
  const label = (region: Region): JSX.Element => {
    const holder = situation.holders[region.index];
    // Under fog a site is known to be there, but not how well it works.
    const sites = region.sites.map(({ name, path }) => {
      const status = situation.veiled[region.index] ? undefined : (frame[`${path}.status`] as number);
      return { status, text: status === undefined ? name : `${name}: ${wholePercent(status)} working` };
    });
    const facts = [
      `${region.name}: ${holder?.name ?? "nobody"}`,
      `Move cost ${figure(region.moveCost)}, defense ${figure(region.defense)}`,
      ...sites.map(({ text }) => text),
    ].join("\n");
    return (
      <div key={region.id} class="war-label" role="img" aria-label={facts} title={facts} style={beside(region, -1)}>
        {holder && <Emblem faction={holder} />}
        <span>{region.name}</span>
        {war.rules.supply && region.isSource && <Icon kind="source" />}
        {sites.slice(0, MOST_SITES).map(({ status = 1 }, turn) => (
          <SiteIcon key={turn} status={status} />
        ))}
      </div>
    );
  };
  return (
    <>
      {[...war.regions.values()].map(label)}
      {situation.battles.map(({ region, sides }) => {
        const tolls = sides.map(({ faction, losses }) => `${faction.name} lost ${figure(losses)}`);
        const text = `Battle in ${region.name}: ${tolls.join(", ")}`;
        return (
          <div key={region.id} class="war-battle" role="img" aria-label={text} title={text} style={beside(region, 1)}>
            <Icon kind="battle" />
            {sides.map(({ faction, losses }) => (
              <span key={faction.id}>
                <Emblem faction={faction} />
                <data value={losses}>−{brief(losses)}</data>
              </span>
            ))}
          </div>
        );
      })}
    </>
  );
}
