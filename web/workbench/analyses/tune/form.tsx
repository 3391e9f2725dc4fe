import type { JSX } from "preact";
import { knobsOf, withEachVariant } from "../../../../src/analysis/tune/page.ts";
import { counted, exact } from "../../../../src/page/helpers.ts";
import type { Loaded } from "../../../../src/page/scenario.ts";
import { FORMAT } from "../../../../src/page/scenario.ts";
import { freeName, withOverlayFile } from "../../draft/overlay-file.ts";
import { useAnswer } from "../../hooks.ts";
import { ChangeList } from "../../results/pin.tsx";
import { editDraft } from "../../state/edits.ts";
import { draft } from "../../state/view.ts";
import { Choice, Rows } from "../../study/fields.tsx";
import type { StudyProps } from "../../study/study.tsx";
import { knobsIn } from "../../study/suggestions.ts";
import { othersOf } from "../sides.ts";
import { type Aim, AimFields } from "./aim.tsx";

const FIRST_RANGES = 6;

/** An overlay that lets the first sliders go halfway to either end of their tracks. */
function rangesFor(loaded: Loaded): string {
  const lines = knobsIn(loaded).flatMap(({ text, value, low, high }) =>
    value
      ? `${JSON.stringify(text)} = [${[low, high].map((end) => +((value + end) / 2).toPrecision(12)).join(", ")}]`
      : [],
  );
  const heading = "# What tuning may move, and how far. Take out any number that should stay as it is.";
  return `${heading}\nformat = ${FORMAT}\n\n[tune]\n${lines.slice(0, FIRST_RANGES).join("\n")}\n`;
}

/** `also` are scenarios to tune with this one. Tuning takes long, so it waits for `start`. */
export type Asked = Aim & { also?: readonly string[]; start?: string };

interface TuneFormProps extends StudyProps<Asked> {
  isFirst: boolean;
  onStart(): void;
}

export function TuneForm({ loaded, request, onAsk, isFirst, onStart }: TuneFormProps): JSX.Element {
  const { also = [], maximize, minimize } = request;
  const hasObjective = (maximize ?? minimize) !== undefined;
  const { value: others = [] } = useAnswer(() => othersOf(loaded, draft.peek()), [loaded]);
  const { value: found, failure } = useAnswer(
    async () => knobsOf((await withEachVariant([loaded])).scenarios, hasObjective),
    [loaded, hasObjective],
  );
  const gates = loaded.compiled.gates.length;
  const titles = new Map(others.filter(([name]) => name !== loaded.source));
  const offered = (own: string): string[] =>
    [...new Set([...titles.keys(), own])].filter((name) => name && (name === own || !also.includes(name)));

  if ((gates > 0 || hasObjective) && Object.keys(loaded.document.tune).length === 0 && !found && also.length === 0) {
    const add = () => editDraft(async (now) => withOverlayFile(now, freeName(now, "ranges"), rangesFor(loaded)));
    return (
      <div class="study-start">
        <button type="button" class="button primary" onClick={add}>
          Add ranges
        </button>
        <p class="muted">
          No [tune] table says which numbers may move. This adds one for the first sliders, as an overlay that you can
          edit under Text.
        </p>
      </div>
    );
  }
  const kept = counted(gates, "gate") + (also.length > 0 ? " here, and those below" : "");
  const variants = loaded.variant === undefined && loaded.document.variants ? " It takes each variant too." : "";
  const aim = !hasObjective ? ` to meet ${kept}` : gates + also.length > 0 ? `, keeping ${kept}` : "";
  return (
    <>
      <AimFields loaded={loaded} aim={request} onChange={(aim) => onAsk({ ...aim, start: undefined })} />
      <div class="study-start">
        <button
          type="button"
          class={`button ${isFirst ? "primary" : ""}`}
          disabled={failure !== undefined && also.length === 0}
          onClick={onStart}
        >
          {isFirst ? "Start tuning" : "Tune again"}
        </button>
        <p class="muted">
          {found
            ? `It may move ${counted(found.knobs.length, "number")}${aim}.${variants} Nothing changes until you apply its answer.`
            : failure}
        </p>
      </div>
      {found && isFirst && (
        <ChangeList
          label="Ranges"
          changes={found.knobs.map(({ path, low, high }) => `${path} ${exact(low)} to ${exact(high)}`)}
        />
      )}
      <Rows
        noun="Scenario"
        items={also}
        hasRoom={offered("").length > 0}
        onChange={(also) => onAsk({ also, start: undefined })}
      >
        {(item, set, index) => (
          <Choice label={index === 0 ? "Also meet the gates of" : "And of"} value={item} onCommit={set}>
            <option value="">No other scenario</option>
            {offered(item).map((name) => (
              <option key={name} value={name}>
                {titles.get(name) ?? name}
              </option>
            ))}
          </Choice>
        )}
      </Rows>
    </>
  );
}
