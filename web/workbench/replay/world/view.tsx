import type { JSX } from "preact";
import { sharedMark } from "../marks.ts";
import { Causes } from "../parts/causes.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { Values } from "../parts/values.tsx";
import type { Moment, View } from "../view.ts";
import { Maps } from "./map.tsx";
import { Piles } from "./piles.tsx";

function World(moment: Moment): JSX.Element {
  return (
    <>
      <Maps {...moment} />
      <Piles {...moment} />
      <Values {...moment} />
      <Timeline {...moment} />
      <Causes {...moment} />
    </>
  );
}

export const view: View = { Picture: World, markOf: sharedMark };
