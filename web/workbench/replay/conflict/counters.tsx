// The forces, as counters that can be picked up.
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sumOf } from "../../../../src/page/helpers.ts";
import { LIST_STEPS } from "../../arrows.ts";
import { asPercent } from "../data/time.ts";
import { Emblem, Icon, type IconKind } from "./icons.tsx";
import type { Piece } from "./situation.ts";
import type { Detail, Stack } from "./stacks.ts";
import type { Force } from "./theatre.ts";
import { brief, describePiece } from "./wording.ts";
import "./counters.css";

export interface Selection {
  selected?: Force;
  onSelect(force: Force): void;
}

type CountersProps = Selection & { stacks: readonly Stack[]; detail: Detail };

export function strengthOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { strength }) => sum + strength, 0);
}

/** One stop for the Tab key. Up and Down go through the forces, since Left and Right belong to the player. */
export function Counters({ stacks, detail, selected, onSelect }: CountersProps): JSX.Element {
  const forces = stacks.flatMap(({ pieces }, place) => pieces.map(({ force }) => ({ force, place })));
  const turn = forces.findIndex(({ force }) => force === selected);
  const strongest = Math.max(...stacks.map(({ pieces }) => strengthOf(pieces)));
  const group = useKeptFocus();
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = LIST_STEPS.get(event.key);
    if (!step || forces.length === 0) return;
    event.preventDefault();
    const { force, place } = forces[(Math.max(0, turn) + step + forces.length) % forces.length];
    onSelect(force);
    (event.currentTarget as HTMLElement).querySelectorAll("button")[place].focus();
  };
  return (
    <fieldset ref={group} tabIndex={-1} class="war-counters" aria-label="Forces" onKeyDown={onKeyDown}>
      {stacks.map(({ pieces, at: [x, y] }, place) => {
        const within = pieces.findIndex(({ force }) => force === selected);
        const label = pieces.map(describePiece).join("\n");
        return (
          <button
            key={pieces[0].force.id}
            type="button"
            class="war-counter"
            title={label}
            aria-pressed={within >= 0}
            tabIndex={place === (forces[turn]?.place ?? 0) ? 0 : -1}
            data-hue={pieces[0].force.faction.hue}
            data-stacked={pieces.length > 1}
            data-remembered={pieces[0].age > 0}
            style={{
              translate: `${Math.round(x)}px ${Math.round(y)}px`,
              "--weight": (strengthOf(pieces) / strongest).toFixed(1),
            }}
            onClick={() => onSelect(pieces[(within + 1) % pieces.length].force)}
          >
            <Face pieces={pieces} detail={detail} />
          </button>
        );
      })}
    </fieldset>
  );
}

/** A counter may join a stack or leave the map while it has the focus, which would take the player's keys with it. */
function useKeptFocus(): RefObject<HTMLFieldSetElement | null> {
  const group = useRef<HTMLFieldSetElement>(null);
  const hasFocus = (): boolean => group.current?.contains(document.activeElement) ?? false;
  const hadFocus = hasFocus();
  useLayoutEffect(() => {
    const heir = (): HTMLElement | null => group.current?.querySelector('[tabindex="0"]') ?? group.current;
    if (hadFocus && !hasFocus()) heir()?.focus({ preventScroll: true });
  });
  return group;
}

function badgeOf(pieces: readonly Piece[]): IconKind | undefined {
  if (pieces.some(({ state }) => state?.isCutOff)) return "cut-off";
  return (["request_support", "defend"] as const).find((order) => pieces.some(({ state }) => state?.order === order));
}

function Face({ pieces, detail }: { pieces: readonly Piece[]; detail: Detail }): JSX.Element {
  const [{ force, state }] = pieces;
  const strength = strengthOf(pieces);
  const text = brief(strength);
  const age = Math.max(...pieces.map((piece) => piece.age));
  const badge = badgeOf(pieces);
  const icon = badge && <Icon kind={badge} />;
  if (detail === "emblems")
    return (
      <>
        <Emblem faction={force.faction} />
        {icon}
      </>
    );

  const name = pieces.length > 1 ? `${pieces.length} forces` : force.name;
  const bar = (key: "morale" | "supply"): JSX.Element => {
    const mean = sumOf(pieces, (piece) => piece.strength * (piece.state?.[key] ?? 0)) / strength;
    return <i style={{ "--full": asPercent(Math.round(20 * mean) / 20) }} />;
  };
  return (
    <>
      <span class={detail === "names" ? "war-counter-name" : "visually-hidden"}>{name} </span>
      <span class="war-counter-strength" data-length={Math.min(4, text.length)}>
        <Emblem faction={force.faction} />
        <data value={strength}>{text}</data>
      </span>
      <span class="war-counter-foot">
        {state && bar("morale")}
        {state && bar("supply")}
        {age > 0 && `${age} ago`}
      </span>
      {icon}
    </>
  );
}
