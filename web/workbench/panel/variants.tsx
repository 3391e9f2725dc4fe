import type { JSX } from "preact";
import { BASE, variantIds } from "../../../src/page/scenario.ts";
import { editDraft } from "../state/edits.ts";
import { loaded } from "../state/loading.ts";
import { draft } from "../state/view.ts";

/** One that the text no longer has stays on offer, so that it can be left. */
export function Variants(): JSX.Element {
  const { variant = BASE } = draft.value;
  const ids = [...new Set([BASE, ...variantIds(loaded.value?.layers ?? []), variant])];
  const choose = (id: string): Promise<void> =>
    editDraft(async (now) => ({ ...now, variant: id === BASE ? undefined : id }));
  return (
    <section class="panel-section variants">
      <h2>
        <label for="variant">Variant</label>
      </h2>
      <select id="variant" value={variant} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {ids.map((id) => (
          <option key={id} value={id}>
            {id}
          </option>
        ))}
      </select>
    </section>
  );
}
