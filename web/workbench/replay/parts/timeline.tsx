// When incidents were active in each scope, and when cards were drawn.
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { groupBy } from "../../../../src/page/helpers.ts";
import type { ReplayEvent } from "../../../../src/page/replay.ts";
import { countUntil, type Recording, tickLabel } from "../data/recording.ts";
import { activeCounts, type IncidentLane, incidentLanes, isActive, type Span } from "../data/spans.ts";
import { titleOf } from "../data/values.ts";
import type { Moment } from "../view.ts";
import { Panel } from "./panel.tsx";
import { Lane, TrackHeading, Tracks } from "./tracks.tsx";
import { useSearch } from "./use-search.tsx";
import { ValueTrack } from "./value-track.tsx";

const MAX_LANES = 16;
const MAX_TOTALS = 4;

const textOf = ({ scope, id }: IncidentLane): string => `${scope} ${id}`;

interface TimelineProps extends Moment {
  /** A model's own tracks, which come first. */
  children?: ComponentChildren;
  /** False for a view that shows the card itself. */
  hasLatestCard?: boolean;
}

/** A run with nothing to show has no timeline. */
export function Timeline({ children, hasLatestCard = true, ...moment }: TimelineProps): JSX.Element | null {
  const { recording, tick } = moment;
  const lanes = useMemo(() => incidentLanes(recording), [recording]);
  const cards = useMemo(() => recording.story.filter(({ type }) => type === "card"), [recording]);
  const { shown, field } = useSearch(lanes, textOf, MAX_LANES, "Find a scope or incident");
  if (!children && lanes.length === 0 && cards.length === 0) return null;

  const latest = cards[countUntil(cards, tick) - 1];
  return (
    <Panel title="Timeline" tools={field}>
      <Tracks {...moment}>
        {children}
        {lanes.length > MAX_LANES && <IncidentTotals {...moment} lanes={lanes} />}
        <IncidentLanes {...moment} lanes={shown} />
        {cards.length > 0 && <DeckLanes {...moment} cards={cards} />}
      </Tracks>
      {hasLatestCard && cards.length > 0 && (
        <p class="replay-latest-card">
          <small>{latest ? `Latest card · ${tickLabel(recording, latest.tick)}` : "Latest card"}</small>
          {latest?.text ?? "None has been drawn yet."}
        </p>
      )}
    </Panel>
  );
}

function scopeTitle(recording: Recording, incident: string, scope: string): string | undefined {
  const kind = recording.loaded.compiled.symbols.incidents.get(incident)?.kind;
  if (!kind?.parent) return undefined;
  const index = kind.entities.indexOf(scope);
  return index < 0 ? scope : titleOf(recording, { kind, index });
}

type LanesProps = Moment & { lanes: readonly IncidentLane[] };

function IncidentLanes({ recording, tick, lanes }: LanesProps): JSX.Element {
  return (
    <>
      {lanes.length > 0 && <TrackHeading>Incidents</TrackHeading>}
      {lanes.map(({ scope, id, spans }) => (
        <Lane
          key={`${scope} ${id}`}
          label={id}
          scope={scopeTitle(recording, id, scope)}
          spans={spans}
          lastTick={recording.lastTick}
          tone="warn"
          isActive={isActive(spans, tick)}
          count={countUntil(spans, tick)}
        />
      ))}
    </>
  );
}

/** Where the lanes are too many to show, the incidents that reached the most scopes are summed over all of them. */
function IncidentTotals({ recording: { lastTick }, tick, lanes }: LanesProps): JSX.Element {
  const totals = useMemo(() => {
    const widest = [...groupBy(lanes, ({ id }) => id).values()].sort((a, b) => b.length - a.length);
    return activeCounts(widest.slice(0, MAX_TOTALS).flat(), lastTick).map((series) => [series]);
  }, [lanes, lastTick]);
  return (
    <>
      <TrackHeading>Active in all scopes</TrackHeading>
      {totals.map((series) => (
        <ValueTrack key={series[0].name} label={series[0].name} series={series} tick={tick} lastTick={lastTick} />
      ))}
    </>
  );
}

function DeckLanes({ recording, tick, cards }: Moment & { cards: readonly ReplayEvent[] }): JSX.Element {
  const decks = useMemo(() => {
    const drawOf = (card: ReplayEvent): Span => ({ tick: card.tick, end: card.tick });
    return [...groupBy(cards, ({ deck }) => deck as string)].map(([deck, own]) => ({ deck, draws: own.map(drawOf) }));
  }, [cards]);
  return (
    <>
      <TrackHeading>Cards</TrackHeading>
      {decks.map(({ deck, draws }) => (
        <Lane
          key={deck}
          label={deck}
          spans={draws}
          lastTick={recording.lastTick}
          tone="accent"
          isActive={countUntil(draws, tick) > countUntil(draws, tick - 1)}
          count={countUntil(draws, tick)}
        />
      ))}
    </>
  );
}
