import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { clamp } from "../../../src/page/helpers.ts";
import { readNumber } from "../../../src/page/requests.ts";
import { Breakable } from "../breakable.tsx";
import { type Parameter, type Track, trackOf } from "../draft/parameters.ts";
import { moveParameter } from "../state/edits.ts";
import { Icon } from "../widgets/icon.tsx";
import { Field } from "./field.tsx";
import { NameSelect } from "./name-select.tsx";

interface SliderProps {
  parameter: Parameter;
  value: number;
  original?: number;
}

/** The track stays put under the thumb, and is laid anew only for a value or a tuning range that it lacks. */
function useTrack(parameter: Parameter, value: number, original: number | undefined): Track {
  const kept = useRef<{ track: Track; basis: string }>(null);
  const basis = `${parameter.tuned} ${parameter.draw} ${original}`;
  const holds = ({ low, high }: Track): boolean => value >= low && value <= high;
  if (kept.current?.basis === basis && holds(kept.current.track)) return kept.current.track;
  const usual = trackOf({ ...parameter, value: original ?? value });
  kept.current = { track: holds(usual) ? usual : trackOf({ ...parameter, value }), basis };
  return kept.current.track;
}

export function Slider({ parameter, value, original }: SliderProps): JSX.Element {
  const { name, names, draw, help } = parameter;
  const { low, high, step } = useTrack(parameter, value, original);
  const id = useId();
  const move = (to: number): void => void moveParameter(parameter, to);
  const share = (at: number): string => `${clamp((at - low) / (high - low || 1), 0, 1)}`;
  const was = names ? (names[original ?? 0] ?? "none") : original;
  const isChanged = original !== undefined && original !== value;

  const leafStart = name.replace(/\.start$/, "").lastIndexOf(".") + 1;
  return (
    <div class="slider" data-changed={isChanged}>
      <label for={id}>
        <span class="muted">
          <Breakable text={name.slice(0, leafStart)} separator="." />
        </span>
        {name.slice(leafStart)}
      </label>
      {isChanged && (
        <button
          type="button"
          class="slider-reset"
          aria-label={`Reset ${name} to ${was}`}
          onClick={() => move(original)}
        >
          <Icon name="undo" /> {was}
        </button>
      )}
      {names ? (
        <NameSelect id={id} names={names} value={value} onChange={move} />
      ) : (
        <>
          <Field
            value={draw !== undefined && value >= 0 ? `+${value}` : `${value}`}
            onCommit={(text) => move(readNumber(text))}
            input={{ class: "slider-value", "aria-label": `Value of ${name}` }}
          />
          <input
            id={id}
            type="range"
            min={low}
            max={high}
            step={step}
            value={value}
            aria-describedby={`${id}-help`}
            style={{ "--at": share(value), "--was": share(original ?? value) }}
            onInput={({ currentTarget }) => move(currentTarget.valueAsNumber)}
          />
        </>
      )}
      <p id={`${id}-help`} class="slider-help">
        {draw === undefined ? help : `Added to each run's draw from ${draw}`}
      </p>
    </div>
  );
}
