// The things that lie on the desk, drawn in SVG.
import type { ComponentChildren, JSX } from "preact";
import "./art.css";

export const times = (count: number): number[] => [...Array(count).keys()];

/** The Republic's arms: a star in a laurel wreath. */
export function Emblem(): JSX.Element {
  const branch = times(8).map((leaf) => (
    <path key={leaf} transform={`rotate(${leaf * 18 + 12})`} d="M0 17q-2-5-8-5 2 5 8 5-4 1-7 6 6 0 7-6" />
  ));
  return (
    <svg class="emblem" viewBox="-24 -24 48 48" aria-hidden="true">
      {branch}
      <g transform="scale(-1 1)">{branch}</g>
      <path d="M0-11l2.6 7.4 7.9.2-6.3 4.8 2.3 7.500L0 4.400l-6.5 4.5 2.3-7.5-6.3-4.8 7.9-.2z" />
    </svg>
  );
}

export function Seal({ initials }: { initials: string }): JSX.Element {
  return (
    <span class="seal" aria-hidden="true">
      <span data-initials={initials} />
    </span>
  );
}

export function Clip(): JSX.Element {
  const wire = "M6 18v30a4 4 0 0 0 8 0V9a6 6 0 0 0-12 0v41a8 8 0 0 0 16 0V20";
  return (
    <svg class="clip" viewBox="0 0 22 62" fill="none" stroke-linecap="round" aria-hidden="true">
      <path d={wire} stroke="#0005" stroke-width="2" transform="translate(1 1.2)" />
      <path d={wire} stroke="#77756f" stroke-width="1.8" />
      <path d={wire} stroke="#eee" stroke-width=".6" transform="translate(-.3 -.3)" />
    </svg>
  );
}

export function Pen(): JSX.Element {
  return (
    <svg class="pen" viewBox="0 0 200 18" aria-hidden="true">
      <path d="M1 9l17-4.5 9 1.500v6l-9 1.500z" fill="#dcb45e" />
      <path d="M2 9h16" stroke="#5b4110" stroke-width=".7" />
      <path d="M26 5l24-1.5 8-1.500h112q28 1 28 7t-28 7H58l-8-1.500L26 13z" fill="#131114" />
      <path
        d="M56 2h3v14h-3zM118 2h6v14h-6zM127 2h1.500v14H127zM184 3h3v12h-3zM186 7.500v3l-46 .5a2 2 0 0 1 0-4z"
        fill="#cfa54e"
      />
      <path d="M30 6.500l28-2h122" fill="none" stroke="#fff6" stroke-width="1.3" stroke-linecap="round" />
    </svg>
  );
}

export function RubberStamp({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <span class="rubber-stamp">
      <span class="rubber-stamp-knob" />
      <span class="rubber-stamp-block">
        <span>{children}</span>
      </span>
    </span>
  );
}

export function Telephone(): JSX.Element {
  return (
    <svg class="telephone" viewBox="0 0 100 70" aria-hidden="true">
      <path d="M34 18h5v8h22v-8h5v10q14 12 18 32 1 7-6 7H22q-7 0-6-7 4-20 18-32z" fill="#141214" />
      <path d="M33 33Q23 44 20 59" fill="none" stroke="#fff4" stroke-width="1.5" stroke-linecap="round" />
      <circle cx="50" cy="46" r="16" fill="#cfa54e" />
      <circle cx="50" cy="46" r="6.5" fill="#f2e9d2" />
      {times(10).map((hole) => (
        <circle key={hole} cx="50" cy="57.5" r="2.4" fill="#141214" transform={`rotate(${hole * 29} 50 46)`} />
      ))}
      <g class="receiver">
        <path d="M5 22Q6 7 50 7t45 15v5q-12 5-23-2l-1-7q-21-4-42 0l-1 7q-11 7-23 2z" fill="#1b181b" />
        <path d="M12 17q10-7 38-7t38 7" fill="none" stroke="#fff6" stroke-width="1.4" stroke-linecap="round" />
      </g>
    </svg>
  );
}
