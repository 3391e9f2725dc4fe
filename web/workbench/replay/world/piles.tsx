// What each pile holds at the current tick, and the cards that moved in it.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { signed } from "../../../../src/page/helpers.ts";
import { type Cards, type PileHistory, sizeOf } from "../../../../src/page/replay.ts";
import { grouped } from "../../../../src/page/scenario.ts";
import { countUntil, during, type Recording, START } from "../data/recording.ts";
import { shortName, titleOf } from "../data/values.ts";
import { Panel } from "../parts/panel.tsx";
import { useSearch } from "../parts/use-search.tsx";
import type { Moment } from "../view.ts";
import "./piles.css";

const MAX_PILES = 12;
const MAX_DESIGNS = 60;
const MAX_MOVES = 12;
const COLOURS = 8;

const nameOf = ({ name }: PileHistory): string => shortName(name);
const cardsAt = ({ contents }: PileHistory, tick: number): Cards =>
  contents[countUntil(contents, tick) - 1]?.cards ?? {};

export function Piles({ recording, tick }: Moment): JSX.Element | null {
  const piles = recording.trace.piles;
  const { shown, field } = useSearch(piles ?? [], nameOf, MAX_PILES, "Find a pile");
  const moves = useMemo(() => recording.story.filter(({ type }) => type === "move"), [recording]);
  if (!piles) return null;

  const now = during(moves, tick);
  return (
    <Panel title="Piles" tools={field}>
      <div class="replay-piles">
        {shown.map((pile) => (
          <Pile key={pile.name} recording={recording} tick={tick} pile={pile} />
        ))}
      </div>
      <ol class="replay-moves" aria-label="Moves at this position">
        {now.slice(0, MAX_MOVES).map((move, place) => (
          <li key={place}>{move.text.replace(" -> ", " → ")}</li>
        ))}
        {now.length > MAX_MOVES && <li>{grouped(now.length - MAX_MOVES)} more are in the log.</li>}
      </ol>
    </Panel>
  );
}

function Pile({ recording, tick, pile }: Omit<Moment, "onSeek"> & { pile: PileHistory }): JSX.Element {
  const cards = cardsAt(pile, tick);
  const size = sizeOf(cards);
  const gain = tick === START ? 0 : size - sizeOf(cardsAt(pile, tick - 1));
  const designs = Object.entries(cards);
  return (
    <section class="replay-pile" aria-label={nameOf(pile)} data-hidden={pile.hidden !== false}>
      <h4>
        <span>{nameOf(pile)}</span>
        {pile.hidden && <small>hidden</small>}
        <data value={size}>
          {gain !== 0 && <small>{signed(gain, grouped)} </small>}
          {grouped(size)}
        </data>
      </h4>
      <ul>
        {designs.slice(0, MAX_DESIGNS).map(([id, copies]) => (
          <Card key={id} recording={recording} id={id} copies={copies} />
        ))}
      </ul>
      {size === 0 && <small>Empty</small>}
      {designs.length > MAX_DESIGNS && <small>and {grouped(designs.length - MAX_DESIGNS)} more designs</small>}
    </section>
  );
}

function Card({ recording, id, copies }: { recording: Recording; id: string; copies: number }): JSX.Element {
  const design = recording.loaded.compiled.symbols.entities.get(id);
  return (
    <li style={{ "--tone": `var(--series-${1 + ((design?.index ?? 0) % COLOURS)})` }}>
      {design ? titleOf(recording, design) : id}
      {copies > 1 && <small> ×{grouped(copies)}</small>}
    </li>
  );
}
