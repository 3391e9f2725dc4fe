// The odds of finishing the term under each answer, from forks that have other luck than the game's.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Answer, advise } from "../../../src/index.ts";
import { useAnswer } from "../../workbench/hooks.ts";
import { Telephone } from "../art/objects.tsx";
import { useKeys } from "../state/keys.ts";
import { currentTerm } from "../state/session.ts";
import { settings } from "../state/settings.ts";
import { ADVISER } from "../text/desk.ts";
import { figure, percent, say } from "../text/say.ts";
import type { Text } from "../text/wording.ts";
import { Key } from "./parts.tsx";
import "./adviser.css";

interface Props {
  choices: { name: Text; answer: Answer }[];
}

const FUTURES = 400;

function Odds({ choices }: Props): JSX.Element {
  const { game } = currentTerm();
  const answers = choices.map(({ answer }) => answer);
  const { value, failure } = useAnswer(
    (signal) => advise(game, { answers, runs: FUTURES, metric: "score", signal }),
    [],
  );
  if (!value) return <p>{say(failure ? ADVISER.failed : ADVISER.thinking)}</p>;
  return (
    <>
      <h3>{say(ADVISER.heading)}</h3>
      <dl>
        {value.map(({ endings: { term_complete: odds }, metric }, index) => (
          <div key={index}>
            <dt>
              {say(choices[index].name)} {metric && <small>{say(ADVISER.score, { score: figure(metric.mean) })}</small>}
            </dt>
            <dd>{percent(100 * odds.rate, 0)}</dd>
          </div>
        ))}
      </dl>
      <small>
        {say(ADVISER.method, {
          runs: FUTURES,
          margin: figure(
            50 * Math.max(...value.map(({ endings: { term_complete: odds } }) => odds.high - odds.low), 0.02),
            0,
          ),
        })}
      </small>
    </>
  );
}

export function Adviser({ choices }: Props): JSX.Element | null {
  const question = JSON.stringify(choices);
  const [asked, setAsked] = useState<string>();
  const isOpen = asked === question;
  const ring = (): void => setAsked(isOpen ? undefined : question);
  const { hasAdviser } = settings.value;
  useKeys(hasAdviser ? { a: ring } : {});
  if (!hasAdviser) return null;
  return (
    <div class="adviser">
      <button type="button" aria-expanded={isOpen} onClick={ring}>
        <Telephone />
        <span>
          {say(ADVISER.ask)} <Key name="A" />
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
