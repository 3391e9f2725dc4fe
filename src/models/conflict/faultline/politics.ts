// Faultline moves tension and loyalty by fixed steps, which become rules that can be read and changed.
import { type Conversion, shift } from "./conversion.ts";
import { tidy } from "./draft.ts";
import type { Climate } from "./schema.ts";
import { convertSegments } from "./segments.ts";

const COOLING = -0.005;
/** In place of cooling, while more than two factions fight. */
const HEATING = 0.01;
const LOYALTY_LOST_AT_FULL_TENSION = 0.005;

export function convertPolitics(from: Conversion): void {
  const { draft, input } = from;
  const climate = input.political_climate;
  if (!climate) return;
  draft.put(["politics"], { tension: climate.tension });

  const media = climate.media_landscape;
  const echo =
    1 + (share(media.fragmentation) + share(media.social_media_penetration) * share(media.internet_availability)) / 2;
  const [cooling, heating] = [COOLING, HEATING].map((step) => tidy(step + mediaTension(media, echo)));
  draft.put(["rules"], {}, "Tension and sympathies drift as they do in Faultline, with its media landscape worked in.");
  draft.everyTick(
    Object.keys(input.factions).length > 2
      ? `tension += if(count(faction, strength > 0) > 2, ${heating}, ${cooling})`
      : shift("tension", cooling),
  );
  if (from.institutions.size > 0) {
    draft.put(["kinds", "institution"], { tick: [`loyalty -= ${LOYALTY_LOST_AT_FULL_TENSION} * tension`] });
  }
  convertSegments(from, climate.population_segments, { echo, unity: 1 - share(media.fragmentation) });
}

function share(value: number): number {
  return Math.min(Math.max(value, 0), 1);
}

/** The tension that the media add in a tick. */
function mediaTension(media: Climate["media_landscape"], echo: number): number {
  const rumour = 0.01 * echo * share(media.disinformation_susceptibility - 0.5);
  const censorship = 0.005 * share(media.state_control - 0.7);
  return rumour - censorship;
}
