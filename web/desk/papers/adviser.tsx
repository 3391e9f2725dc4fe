// The odds of finishing the term under each answer, from forks of the game with other random draws.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Answer, advise } from "../../../src/index.ts";
import { useAnswer } from "../../workbench/hooks.ts";
import { Telephone } from "../art/objects.tsx";
import { decimal, percent, t } from "../locale.ts";
import { settings } from "../settings.ts";
import { currentTerm } from "../state/current.ts";
import { useKeys } from "../state/keys.ts";
import { ADVISER } from "../text/desk.ts";
import type { Text } from "../text/format.ts";
import { Key } from "./parts.tsx";
import "./adviser.css";

interface Props {
  choices: { name: Text; answer: Answer }[];
}

const RUNS = 400;

function Odds({ choices }: Props): JSX.Element {
  const { game } = currentTerm();
  const answers = choices.map(({ answer }) => answer);
  const { value, failure } = useAnswer((signal) => advise(game, { answers, runs: RUNS, metric: "score", signal }), []);
  if (!value) return <p>{t(failure ? ADVISER.failed : ADVISER.thinking)}</p>;
  return (
    <>
      <h3>{t(ADVISER.heading)}</h3>
      <dl>
        {value.map(({ endings: { term_complete: odds }, metric }, index) => (
          <div key={index}>
            <dt>
              {t(choices[index].name)} {metric && <small>{t(ADVISER.score, { score: decimal(metric.mean) })}</small>}
            </dt>
            <dd>{percent(100 * odds.rate, 0)}</dd>
          </div>
        ))}
      </dl>
      <small>
        {t(ADVISER.method, {
          runs: RUNS,
          margin: decimal(
            50 * Math.max(...value.map(({ endings: { term_complete: odds } }) => odds.high - odds.low), 0.02),
            0,
          ),
        })}{" "}
        {t(ADVISER.legacy)}
      </small>
    </>
  );
}

export function Adviser({ choices }: Props): JSX.Element | null {
  const key = JSON.stringify(choices);
  const [openKey, setOpenKey] = useState<string>();
  const isOpen = openKey === key;
  const toggle = (): void => setOpenKey(isOpen ? undefined : key);
  const { hasAdviser } = settings.value;
  useKeys(hasAdviser ? { a: toggle } : {});
  if (!hasAdviser) return null;
  return (
    <div class="adviser">
      <button type="button" aria-expanded={isOpen} onClick={toggle}>
        <Telephone />
        <span>
          {t(ADVISER.ask)} <Key name="A" />
        </span>
      </button>
      <div role="status">
        {isOpen && (
          <div class="paper advice">
            <Odds choices={choices} />
          </div>
        )}
      </div>
    </div>
  );
}
