// The newspaper's pictures, made of a few shared shapes. Ink is the text's colour, and `blank` the paper's.
import type { JSX } from "preact";
import { times } from "./objects.tsx";

/** Scattered in 0..1, and the same at every drawing. */
const scatter = (index: number): number => ((index * index * 37 + index * 61) % 101) / 101;
const repeat = (count: number, draw: (index: number) => string): string => times(count).map(draw).join("");

const SKY = <path class="hair" d={repeat(26, (row) => `M0 ${2 + row * 2.2 + row * row * 0.035}H300`)} />;

const RAYS = (
  <g class="hair">
    {times(61).map((ray) => (
      <path key={ray} d={`M150 ${ray % 2 ? 0 : 22}V-110`} transform={`rotate(${ray * 3 - 90} 150 78)`} />
    ))}
  </g>
);

const ROOFS = (
  <path d={repeat(25, (house) => `M${house * 12} 110V${72 + 12 * scatter(house)}l6-5 3 2.500v-4h2v6l1 .5V110z`)} />
);

const PALACE = (
  <>
    <path class="blank" d="M62 102V66l5-7h166l5 7v36zM130 46q0-22 20-24 20 2 20 24zM128 46h44v10h-44zM147 22v-6h6v6" />
    <path class="line" d="M62 66h176M62 85h176M150 16V3M138 46q0-18 12-24 12 6 12 24M145 46q0-18 5-24 5 6 5 24" />
    <path class="hair" d={repeat(56, (slate) => `M${67 + slate * 3} 59v7`)} />
    <path
      d={`M150 3q5-2 8 0t8 0v7q-5 2-8 0t-8 0z${repeat(34, (pane) => `M${68 + (pane >> 1) * 10} ${pane % 2 ? 71 : 89}h4v9h-4z`)}M118 64h64v38h-64z`}
    />
    <path
      class="blank"
      d={`M113 64l37-15 37 15zM115 64h70v4h-70z${repeat(6, (column) => `M${118 + column * 12} 68h4v31h-4z`)}M112 99h76v3h-76zM106 102h88v3h-88z`}
    />
    <circle cx="150" cy="58" r="2.5" />
  </>
);

function crowd(): JSX.Element {
  const rank = (y: number, size: number): JSX.Element[] =>
    times(Math.ceil(21 / size)).map((person) => (
      <path
        key={person}
        class="cut"
        transform={`translate(${(person * 15 + 6 * scatter(person + y)) * size} ${y + 6 * scatter(person + 3)}) scale(${size})`}
        d={`M-8 30V9q0-4 5-5a4.5 4.5 0 1 1 6 0${person % 3 ? "q5 1 5 5" : "l4-3V-9a2.3 2.3 0 1 1 3 0V3L8 9"}V30z`}
      />
    ));
  return (
    <>
      {[14, 78, 196, 256].map((x, index) => (
        <g key={x} transform={`translate(${x} ${40 + 14 * scatter(index + 2)}) rotate(${index % 2 ? 7 : -8})`}>
          <path class="line" d="M0 0v60" />
          <path class="cut" d="M0 0q9-5 17 0t17 0v19q-8 5-17 0t-17 0z" />
        </g>
      ))}
      {rank(83, 0.8)}
      {rank(96, 1.2)}
    </>
  );
}

const TANK = (
  <>
    <path class="cut" d="M78 66l7-15h14v-4h16v4h12l9 6 92-13 1 6-90 16 36 12 5 9H34l4-13z" />
    <rect class="cut" x="32" y="84" width="150" height="24" rx="12" />
    {times(7).map((wheel) => (
      <g key={wheel} transform={`translate(${45 + wheel * 20.6} 96)`}>
        <circle class="blank" r="8" />
        <circle r="3" />
      </g>
    ))}
    <path class="blank" d="M42 71l130 1v2H42z" />
    <path class="line" d="M88 51L78 14" />
  </>
);

const WORKS = (
  <>
    {[74, 104, 212].map((x) => (
      <g key={x} transform={`translate(${x} ${x % 7})`}>
        <path class="blank" d="M1 26q-5-9 5-11 2-10 14-7 8-9 19-3 14-4 18 5-6 9-18 6-6 8-17 4-5 7-14 6z" />
        <path d="M-2 100L1 28h8l3 72z" />
      </g>
    ))}
    <path class="blank" d={`M52 106V76${repeat(8, () => "l25-13v13")}v30z`} />
    <path d={repeat(38, (pane) => `M${58 + (pane >> 1) * 10} ${pane % 2 ? 81 : 93}h6v8h-6z`)} />
  </>
);

const ASSEMBLY = (
  <>
    <path class="blank" d="M46 106a104 100 0 0 1 208 0z" />
    {times(6).flatMap((row) =>
      times(11 + row * 4).map((seat) => (
        <circle
          key={`${row} ${seat}`}
          class={seat / (11 + row * 4) > 0.72 ? "blank" : ""}
          cx={112 - row * 11}
          cy="101"
          r="3.6"
          transform={`rotate(${(180 * seat) / (10 + row * 4)} 150 101)`}
        />
      )),
    )}
    <path d="M134 106V94h6V86h20v8h6v12zM146 85a4 5 0 1 1 8 0z" />
  </>
);

const RAIN = (
  <>
    <path class="hair" d={repeat(150, (drop) => `M${drop * 2.1} ${100 * scatter(drop)}l-5 16`)} />
    <path d={`M0 0h300v6${repeat(10, (cloud) => `q-14 ${10 + 18 * scatter(cloud)}-30 0`)}z`} />
  </>
);

const MOON = <path class="blank" d="M52 12a15 15 0 1 0 14 22 13 13 0 0 1-14-22z" />;

const SUBJECTS = {
  palace: [RAYS, ROOFS, PALACE],
  night: [SKY, MOON, ROOFS, PALACE],
  crowd: [RAYS, PALACE, crowd()],
  tank: [
    SKY,
    <g key="far" transform="translate(128 38) scale(.66)">
      {PALACE}
    </g>,
    TANK,
  ],
  works: [SKY, ROOFS, WORKS],
  assembly: [SKY, ASSEMBLY],
  rain: [RAIN, ROOFS, PALACE],
};
export type Subject = keyof typeof SUBJECTS;

export function Engraving({ subject }: { subject: Subject }): JSX.Element {
  return (
    <svg key={subject} class="engraving" viewBox="0 0 300 110" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
      {SUBJECTS[subject]}
      <path d="M0 106h300v4H0z" />
    </svg>
  );
}
