import type { JSX } from "preact";
import type { Mark } from "../view.ts";
import { SHAPES } from "./shapes.ts";

export function Glyph({ shape, tone }: Mark): JSX.Element {
  return (
    <svg class="replay-glyph" data-tone={tone} viewBox="-6 -6 12 12" aria-hidden="true">
      <path d={SHAPES[shape]} />
    </svg>
  );
}
