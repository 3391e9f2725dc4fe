// The ledger's sliders: one line for each sector and each tax.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { decimal, percent, t } from "../locale.ts";
import { Arrow } from "../papers/parts.tsx";
import { currentTerm } from "../state/current.ts";
import { LEDGER } from "../text/desk.ts";
import type { Text } from "../text/format.ts";
import { keysOf, SECTORS, TAXES } from "../text/names.ts";
import type { Draft } from "./draft.ts";
import { LineNote } from "./line-note.tsx";
import "./lines.css";

interface LineProps {
  draft: Draft;
  path: string;
  name: string;
  /** Where the red mark stands. */
  mark: number;
  /** The slider's end, if the engine allows as much. */
  max: number;
  step: number;
  format(value: number): string;
  formatForScreenReader(value: number): string;
  children: ComponentChildren;
}

function Line({ draft, path, name, mark, max, step, format, formatForScreenReader, children }: LineProps): JSX.Element {
  const { game } = currentTerm();
  const { value: before, low, high } = draft.sets?.[path] ?? { value: game.read(path), low: 0, high: max };
  const value = draft.changes[path] ?? before;
  const end = Math.min(high, Math.max(max, before));
  return (
    <tr class={value === before ? "" : "changed"} data-line={path.split(".")[1]}>
      <th scope="row">{name}</th>
      <td
        class="slider"
        style={{ "--mark": Math.min(1, (mark - low) / (end - low)), "--value": (value - low) / (end - low) }}
      >
        <input
          type="range"
          min={Math.ceil(low / step) * step}
          max={end}
          step={step}
          value={value}
          disabled={!draft.sets}
          aria-label={name}
          aria-valuetext={formatForScreenReader(value)}
          onInput={({ currentTarget }) => draft.change({ [path]: currentTarget.valueAsNumber })}
        />
      </td>
      <td class="amount">{format(value)}</td>
      <td>{children}</td>
    </tr>
  );
}

function Table({ heads, hint, children }: { heads: string[]; hint: Text; children: ComponentChildren }): JSX.Element {
  const [line, setLine] = useState<string>();
  const show = ({ target }: Event): void => setLine((target as Element).closest("tr")?.dataset.line);
  const hide = (): void => setLine(undefined);
  // A finger leaves as soon as it is lifted, before the note has been read.
  const leave = ({ pointerType }: PointerEvent): unknown => pointerType === "mouse" && hide();
  return (
    <div class="with-note">
      <table class="lines" onPointerOver={show} onPointerLeave={leave} onFocusIn={show} onFocusOut={hide}>
        <thead>
          <tr>
            <th scope="col">{heads[0]}</th>
            <th scope="col" colSpan={2}>
              {heads[1]}
            </th>
            <th scope="col">{heads[2]}</th>
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
      <LineNote line={line} otherwise={hint} />
    </div>
  );
}

export function Sectors({ draft }: { draft: Draft }): JSX.Element {
  const { game } = currentTerm();
  return (
    <Table heads={[LEDGER.spending, LEDGER.share, LEDGER.quality].map((head) => t(head))} hint={LEDGER.needHint}>
      {keysOf(SECTORS).map((sector) => {
        const [need, quality] = [game.read(`need.${sector}`), game.read(`quality.${sector}`)];
        const target = draft.tomorrow(`target.${sector}`);
        return (
          <Line
            key={sector}
            draft={draft}
            path={`budget.${sector}`}
            name={t(SECTORS[sector])}
            mark={need}
            max={2 * need}
            step={need < 2 ? 0.01 : 0.05}
            format={(value) => decimal(value, 2)}
            formatForScreenReader={(value) => t(LEDGER.need, { value: percent(value, 2), need: percent(need, 2) })}
          >
            {decimal(quality, 0)}
            <Arrow change={target - quality} threshold={1} tone={target > quality ? "good" : "bad"} />
            <span class="heading-for">{Math.abs(target - quality) >= 1 && decimal(target, 0)}</span>
          </Line>
        );
      })}
    </Table>
  );
}

export function Taxes({ draft }: { draft: Draft }): JSX.Element {
  const { game } = currentTerm();
  return (
    <Table heads={[LEDGER.taxes, LEDGER.rate, LEDGER.yield].map((head) => t(head))} hint={LEDGER.taxHint}>
      {keysOf(TAXES).map((tax) => {
        const peak = game.read(`taxes.${tax}.peak`);
        return (
          <Line
            key={tax}
            draft={draft}
            path={`tax.${tax}`}
            name={t(TAXES[tax])}
            mark={peak}
            max={1.25 * peak}
            step={0.5}
            format={percent}
            formatForScreenReader={(value) => t(LEDGER.peak, { value: percent(value), peak: percent(peak) })}
          >
            {decimal(draft.tomorrow(`receipts.${tax}`), 2)}
          </Line>
        );
      })}
    </Table>
  );
}
