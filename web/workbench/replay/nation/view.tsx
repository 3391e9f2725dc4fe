import type { JSX } from "preact";
import { Causes } from "../parts/causes.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { Unhurried } from "../parts/unhurried.tsx";
import { Values } from "../parts/values.tsx";
import type { Moment, View } from "../view.ts";
import { Budget } from "./budget.tsx";
import { Country } from "./country.tsx";
import { Dangers } from "./dangers.tsx";
import { Sectors } from "./sectors.tsx";
import { markOf, textOf } from "./term.ts";
import { Trends } from "./trends.tsx";
import { WhenSeen } from "./when-seen.tsx";
import "./view.css";

const OTHER_VALUES = ["gdp", "cycle"];

const PANELS: ((moment: Moment) => JSX.Element)[] = [
  (moment) => <Country {...moment} />,
  (moment) => <Dangers {...moment} />,
  (moment) => <Trends {...moment} />,
  (moment) => <Unhurried {...moment}>{(shown) => <Budget {...shown} />}</Unhurried>,
  (moment) => <Sectors {...moment} />,
  (moment) => <Timeline {...moment} hasLatestCard={false} />,
  (moment) => <Values {...moment} initial={OTHER_VALUES} />,
  (moment) => <Causes {...moment} initial="opinion" />,
];

function Nation(moment: Moment): JSX.Element {
  return (
    <>
      {PANELS.map((panel, index) => (
        <WhenSeen key={index} {...moment}>
          {panel}
        </WhenSeen>
      ))}
    </>
  );
}

export const view: View = { Picture: Nation, markOf, textOf };
