import type { JSX } from "preact";

const STROKES = {
  scenarios: "M2.5 2.5h4.5v4.5h-4.5zM9 2.5h4.5v4.5H9zM2.5 9h4.5v4.5h-4.5zM9 9h4.5v4.5H9z",
  open: "M1.75 12.75v-9.5h4l1.5 1.75h7v7.75z",
  download: "M8 2.5v7.5M4.75 7 8 10.25 11.25 7M2.75 13.25h10.5",
  link: "M6.5 9.5l3-3M7.25 4.25l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M8.75 11.75l-1 1a3.18 3.18 0 0 1-4.5-4.5l1-1",
  theme: "M8 2.25a5.75 5.75 0 1 0 0 11.5 5.75 5.75 0 0 0 0-11.5zv11.5M9.3 2.6v10.8M10.6 3v10M11.9 4v8M13 5.5v5",
  close: "M4 4l8 8M12 4l-8 8",
  undo: "M3 3v3.5h3.5M3.3 6.3A5 5 0 1 1 3.2 9.5",
  up: "M4 10l4-4 4 4",
};

export function Icon({ name }: { name: keyof typeof STROKES }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}
