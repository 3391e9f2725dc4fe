// The small pictures that the map, its key and the panels share.
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Faction } from "./theatre.ts";

export function Emblem({ faction }: { faction: Faction }): JSX.Element {
  return (
    <svg class="war-icon war-emblem" data-hue={faction.hue} viewBox="-6 -6 12 12" aria-hidden="true">
      <path d={faction.emblem} />
    </svg>
  );
}

const DRAWINGS = {
  battle: "M-5-5 4.5 4.5M5-5-4.5 4.5M1.2 4.2l3-3M-1.2 4.2l-3-3",
  source: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M0-2.2v4.4M-2.2 0h4.4",
  "cut-off": "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M-3 3l6-6",
  defend: "M0-5l4.2 1.4v3Q4.2 3 0 5Q-4.2 3-4.2-.6v-3z",
  request_support: "M-3 5V-5l7.5 2.7L-3 .4",
};

export type IconKind = keyof typeof DRAWINGS;

export function Icon({ kind }: { kind: IconKind }): JSX.Element {
  return (
    <svg class="war-icon" data-kind={kind} viewBox="-6 -6 12 12" aria-hidden="true">
      <path d={DRAWINGS[kind]} />
    </svg>
  );
}

const WORKS = "M-5 5v-6l3.3-2.2V-1l3.3-2.2V-1h1v-4H5V5z";

/** Filled as far as it works. */
export function SiteIcon({ status }: { status: number }): JSX.Element {
  const id = useId();
  return (
    <svg class="war-icon" data-kind="site" viewBox="-6 -6 12 12" aria-hidden="true">
      <clipPath id={id}>
        <rect x={-6} y={5 - 10 * status} width={12} height={12} />
      </clipPath>
      <path d={WORKS} />
      <path d={WORKS} clip-path={`url(#${id})`} style={{ fill: "currentColor" }} />
    </svg>
  );
}
