import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../locale.ts";
import { isStorageFailing } from "../saves/slots.ts";
import { wasRepaired } from "../state/current.ts";
import type { Text } from "../text/format.ts";
import { MENU, SAVES } from "../text/menu.ts";

function Notice({ text }: { text: Text }): JSX.Element | null {
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  return (
    <p class="paper notice">
      {t(text)}
      <button type="button" class="typed" onClick={() => setDismissed(true)}>
        {t(MENU.dismiss)}
      </button>
    </p>
  );
}

export function Notices(): JSX.Element {
  return (
    <div class="notices" role="alert">
      {isStorageFailing.value && <Notice text={SAVES.unstored} />}
      {wasRepaired.value && <Notice text={SAVES.repaired} />}
    </div>
  );
}
