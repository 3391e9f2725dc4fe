// One axis of a sweep: its path, and a range or a list of values.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { VARIANT } from "../../../../src/analysis/sweep/page.ts";
import { DEFAULT_STEPS } from "../../../../src/page/requests.ts";
import { choicesAt, type Loaded, rangeAt, valueAt } from "../../../../src/page/scenario.ts";
import { Combobox, type Suggestion } from "../../study/combobox.tsx";
import { Choice, ShortField } from "../../study/fields.tsx";
import { drawnKnobsIn, type Knob, knobAt } from "../../study/suggestions.ts";

const STEPS = { line: `${DEFAULT_STEPS}`, grid: "6" };
const PARTS = ["From", "To", "Steps"];
const ROLLOUTS = "[20, 50, 100, 200]";

/** What can be swept though it has no slider. */
function otherPaths({ document, compiled }: Loaded): Suggestion[] {
  const entities = Object.entries(valueAt(document, ["entities"]) ?? {});
  return [
    ...(document.variants ? [{ text: VARIANT, hint: "each variant" }] : []),
    ...entities.flatMap(([id, { count }]) =>
      count === undefined ? [] : { text: `entities.${id}.count`, hint: `${count}` },
    ),
    ...compiled.players.flatMap(({ id }) =>
      ["policy", "rollouts"].map((key) => ({ text: `players.${id}.${key}`, hint: "player" })),
    ),
  ];
}

/** A path that has names stands alone. Any other gets values to start from. */
async function axisFor(loaded: Loaded, path: string, steps: string): Promise<string> {
  const { schema } = loaded.model;
  const keys = path.split(".");
  const knob = knobAt(await drawnKnobsIn(loaded), path);
  if (/^$|=/.test(path) || path === VARIANT || knob?.parameter.names || choicesAt(schema, keys).length > 0) return path;
  if (knob) return `${path}=${knob.low}:${knob.high}:${steps}`;
  if (keys.at(-1) === "rollouts") return `${path}=${ROLLOUTS}`;
  const own = valueAt(loaded.document, keys);
  if (typeof own === "string") return `${path}=[${JSON.stringify(own)}]`;
  const low = rangeAt(schema, keys)?.whole ? 1 : 0;
  return `${path}=${low}:${typeof own === "number" ? Math.max(low + 1, 2 * own) : low + 1}:${steps}`;
}

export async function firstAxis(loaded: Loaded): Promise<string> {
  const [knob] = await drawnKnobsIn(loaded);
  return axisFor(loaded, knob?.text ?? VARIANT, STEPS.line);
}

interface AxisFieldsProps {
  loaded: Loaded;
  knobs: readonly Knob[];
  /** As `--vary` takes it. */
  item: string;
  index: number;
  onChange(item: string): void;
}

export function AxisFields({ loaded, knobs, item, index, onChange }: AxisFieldsProps): JSX.Element {
  const [path, values] = item.split(/=(.*)/s);
  const isRange = values !== undefined && !values.trim().startsWith("[");
  const [low = "", high = "", steps = index > 0 && !isRange ? STEPS.grid : STEPS.line] = isRange
    ? values.split(":")
    : [];
  const parts = [low, high, steps];
  const list = isRange ? "" : (values ?? "").trim().replace(/^\[|\]$/g, "");
  const numbers = list.split(",").map((one) => (one.trim() ? Number(one) : NaN));
  const suggestions = useMemo(() => [...knobs, ...otherPaths(loaded)], [knobs, loaded]);
  const changeForm = (form: string): void =>
    onChange(
      form === "list"
        ? `${path}=[${low}, ${high}]`
        : `${path}=${Math.min(...numbers)}:${Math.max(...numbers)}:${steps}`,
    );
  return (
    <>
      <Combobox
        label={index === 0 ? "Vary" : "And vary"}
        value={path}
        placeholder={index === 0 ? "A number, a name or variant" : "A second one, for a heat map"}
        suggestions={suggestions}
        onCommit={async (text) => onChange(await axisFor(loaded, text, steps))}
      />
      {(isRange || numbers.every(Number.isFinite)) && (
        <Choice label="Over" value={isRange ? "range" : "list"} onCommit={changeForm}>
          <option value="range">A range</option>
          <option value="list">A list</option>
        </Choice>
      )}
      {isRange &&
        PARTS.map((label, part) => (
          <ShortField
            key={label}
            label={label}
            value={parts[part]}
            onCommit={(text) => onChange(`${path}=${parts.with(part, text).join(":")}`)}
          />
        ))}
      {item && !isRange && (
        <Combobox
          label="Values"
          value={list}
          placeholder="Every name"
          suggestions={[]}
          onCommit={(text) => onChange(text ? `${path}=[${text.replace(/^\[|\]$/g, "")}]` : path)}
        />
      )}
    </>
  );
}
