import type { JSX } from "preact";
import { blame } from "../../../../src/analysis/replay/page.ts";
import { figure, fromTo, signed } from "../../../../src/page/helpers.ts";
import { Breakable } from "../../breakable.tsx";
import type { Change } from "../data/recording.ts";

/** `lead` tells it from its neighbours: its value's name, or its tick. */
export function ChangeRow({ change, lead }: { change: Change; lead: string }): JSX.Element {
  const { from, to, names, cause } = change;
  return (
    <div class="replay-change">
      <span>
        <Breakable text={lead} separator="." />
      </span>
      <small>{names?.join(" → ") ?? fromTo(from, to)}</small>
      <data value={to - from}>{!names && signed(to - from, figure)}</data>
      <code>{blame(cause)}</code>
    </div>
  );
}
