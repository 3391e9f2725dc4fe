// What stands on the road. Each is drawn about the point where it touches the ground.
import type { JSX } from "preact";
import { SHAPES } from "../parts/shapes.ts";
import type { Mark } from "../view.ts";
import { onRoad, road } from "./land.ts";
import "./figures.css";

const SIGN_HEIGHT = 50;
const WHEELBASE = 20;
const FORTRESS_OFFSET = 38;
const TROUBLE = ["breakdown", "field_repair", "mechanic", "stranded"];

export function Badge({ x, y, mark, title }: { x: number; y: number; mark: Mark; title?: string }): JSX.Element {
  return (
    <path class="scene-badge" data-tone={mark.tone} transform={`translate(${x} ${y})`} d={SHAPES[mark.shape]}>
      {title && <title>{title}</title>}
    </path>
  );
}

/** It shows its number until the party has met it, and then the outcome. */
export function Signpost({
  x,
  number,
  name,
  mark,
}: {
  x: number;
  number: number;
  name: string;
  mark?: Mark;
}): JSX.Element {
  return (
    <g transform={onRoad(x)}>
      <path class="scene-post" d={`M0 0v${-SIGN_HEIGHT}`} />
      <circle class="scene-sign" data-tone={mark?.tone} cy={-SIGN_HEIGHT} r={11} />
      {mark ? <Badge x={0} y={-SIGN_HEIGHT} mark={mark} /> : <text y={4 - SIGN_HEIGHT}>{number}</text>}
      <text class="scene-name" y={-17 - SIGN_HEIGHT}>
        {name}
      </text>
    </g>
  );
}

export function Fortress({ x, mark }: { x: number; mark?: Mark }): JSX.Element {
  return (
    <g transform={onRoad(x + FORTRESS_OFFSET)}>
      <path
        class="scene-fortress"
        d="M-17 4v-32h3.5v4h3v-4h3.5v-14h-2v-7h4v3h3v-3h4v3h3v-3h4v7h-2v14h3.5v4h3v-4h3.5v32z"
      />
      <path class="scene-fortress-light" d="M-4.5 1v-10a4.5 4.5 0 0 1 9 0v10zM-1.5-29v-6a1.5 1.5 0 0 1 3 0v6z" />
      <path class="scene-post" d="M0-48v-15" />
      {mark ? (
        <>
          <circle class="scene-sign" data-tone={mark.tone} cy={-66} r={11} />
          <Badge x={0} y={-66} mark={mark} />
        </>
      ) : (
        <path class="scene-pennant" d="M.7-63l12 4-12 4z" />
      )}
    </g>
  );
}

/** `tags` are those of the day: the van smokes when it is broken, and has a tent beside it in camp. */
export function Party({ x, tags }: { x: number; tags: readonly string[] }): JSX.Element {
  const slope = Math.atan2(road(x + WHEELBASE / 2) - road(x - WHEELBASE / 2), WHEELBASE);
  const style = { transform: `translate(${x}px, ${road(x) - 2}px) rotate(${slope}rad)` };
  return (
    <g class="scene-party" style={style}>
      {(tags.includes("rest") || tags.includes("forage")) && (
        <path class="scene-tent" d="M-46 0l12-18 12 18h-8l-4-9-4 9z" />
      )}
      {tags.some((tag) => TROUBLE.includes(tag)) && (
        <g class="scene-smoke">
          <circle cx={17} cy={-19} r={2.5} />
          <circle cx={20} cy={-26} r={3.5} />
          <circle cx={17} cy={-35} r={5} />
        </g>
      )}
      <path class="scene-luggage" d="M-13-22v-4h9v4zM-3-22v-3h6v3z" />
      <path class="scene-van" d="M-17-4v-15a3 3 0 0 1 3-3h21a3 3 0 0 1 2.5 1.4l4.5 7 2.5.9a2 2 0 0 1 1.5 2v6.7z" />
      <path class="scene-windows" d="M-14-19h7v6h-7zM-5-19h7v6h-7zM4-19h3l4 6h-7z" />
      <circle class="scene-wheel" cx={-WHEELBASE / 2} cy={-3.5} r={2.7} />
      <circle class="scene-wheel" cx={WHEELBASE / 2} cy={-3.5} r={2.7} />
    </g>
  );
}
