// The scenery, and the weather over it.
import type { JSX } from "preact";
import { beneath, HEIGHT, hills, road, scatter } from "./land.ts";
import type { Sky } from "./skies.ts";

const PEAK_SPACING = 84;
const TREE_SPACING = 17;
const CLOUD_SPACING = 150;
const DROP_SPACING = 5;
const MOUNTAIN_FOOT = 150;
const TREE = "l5 9h-2.5l4 8h-5.5v4h-2v-4h-5.5l4-8h-2.5z";
const CLOUD = "h52a9 9 0 0 0-4-17a14 14 0 0 0-25-6a10 10 0 0 0-17 6a8.6 8.6 0 0 0-6 17z";

function across(width: number, spacing: number, draw: (x: number, luck: number, index: number) => string): string {
  const count = Math.ceil(width / spacing) + 1;
  return Array.from({ length: count }, (_, index) => draw(index * spacing, scatter(index + 1), index)).join("");
}

export function Backdrop({ width }: { width: number }): JSX.Element {
  const peaks = (draw: (rise: number) => string): string =>
    across(width, PEAK_SPACING, (x, luck) => {
      const rise = 54 + 44 * luck;
      return `M${x + 40 * luck} ${MOUNTAIN_FOOT - rise}${draw(rise)}`;
    });
  const tree = (x: number, luck: number): string =>
    Math.sin(x / 47) + luck > 0.75 ? `M${x + 9 * luck} ${hills(x) - 13 + 9 * luck}${TREE}` : "";
  return (
    <>
      <circle class="scene-sun" cx={64} cy={38} r={15} />
      <path class="scene-mountains" d={peaks((rise) => `l${1.25 * rise} ${rise}h${-2.5 * rise}z`)} />
      <path class="scene-snowcaps" d={peaks((rise) => (rise > 76 ? "l20 16-9-2-5 6-7-7-8 5-2-4-9 2z" : ""))} />
      <path class="scene-hills" d={beneath(hills, 0, width)} />
      <path class="scene-trees" d={across(width, TREE_SPACING, tree)} />
      <path class="scene-ground" d={beneath(road, 0, width)} />
    </>
  );
}

export function Weather({ sky, width }: { sky: Sky; width: number }): JSX.Element {
  const isOvercast = sky === "cloud" || sky === "rain" || sky === "snow";
  const cloud = (x: number, luck: number, index: number): string =>
    isOvercast || (sky === "clear" && index % 3 === 1)
      ? `M${x - 20 + 50 * luck} ${30 + 26 * scatter(3 * index)}${CLOUD}`
      : "";
  const falling = (stroke: string): string =>
    across(
      width,
      DROP_SPACING,
      (x, luck, index) => `M${x + 14 * scatter(index * index)} ${24 + 0.6 * HEIGHT * luck}${stroke}`,
    );
  const wisp = (x: number, luck: number): string => `M${x - 30} ${36 + 96 * luck}h${70 + 30 * luck}`;
  return (
    <>
      {sky === "rain" && <path class="scene-rain" d={falling("l-3 9")} />}
      {sky === "snow" && <path class="scene-snow" d={falling("h0")} />}
      {sky === "haze" && <path class="scene-haze" d={across(width, PEAK_SPACING / 2, wisp)} />}
      <path class="scene-clouds" d={across(width, isOvercast ? CLOUD_SPACING / 2 : CLOUD_SPACING, cloud)} />
    </>
  );
}
