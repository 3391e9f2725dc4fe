// Small things that several papers carry.
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CardChoice } from "../game/journal.ts";
import { signed, t } from "../locale.ts";
import { settings } from "../settings.ts";
import { DASHBOARD } from "../text/desk.ts";
import type { Text } from "../text/format.ts";
import { ACCOUNTS, isGoodNews, MEASURES, type Measure } from "../text/names.ts";

/** Gives a paper the focus when it arrives, so that it is read out and Tab goes on from it. */
export function useFocusOnMount<T extends HTMLElement>(...changes: unknown[]): RefObject<T | null> {
  const paper = useRef<T>(null);
  useLayoutEffect(() => {
    paper.current?.focus({ preventScroll: true });
    // On a small screen, the last paper may have been left scrolled.
    (paper.current?.closest("dialog") ?? window).scrollTo(0, 0);
  }, changes);
  return paper;
}

export function Key({ name }: { name: string }): JSX.Element | null {
  return settings.value.hasShortcuts ? <span class="key" data-key={name} aria-hidden="true" /> : null;
}

export const toneOf = (measure: Measure, change: number): string => (isGoodNews(measure, change) ? "good" : "bad");

/** What to call a deficit that is shown to so many decimals. */
export function balanceOf(deficit: number, decimals: number): { name: Text; tone: string } {
  if (Number(deficit.toFixed(decimals)) === 0) return { name: DASHBOARD.balanced, tone: "plain" };
  return deficit > 0 ? { name: ACCOUNTS.deficit, tone: "bad" } : { name: DASHBOARD.surplus, tone: "good" };
}

/** Blank for a change smaller than `threshold`. */
export function Arrow({ change, threshold, tone }: { change: number; threshold: number; tone: string }): JSX.Element {
  if (Math.abs(change) < threshold) return <span class="arrow" />;
  const direction = change > 0 ? "rising" : "falling";
  return <span class={`arrow ${direction} ${tone}`} role="img" aria-label={t(DASHBOARD[direction])} />;
}

export function Effects({ effects }: Pick<CardChoice, "effects">): JSX.Element {
  return (
    <ul class="effects">
      {effects.map(({ measure, change }) => (
        <li key={measure}>
          {t(MEASURES[measure])} <b class={toneOf(measure, change)}>{signed(change)}</b>
        </li>
      ))}
    </ul>
  );
}
