// What skill earns, and what each option is worth.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { ladder } from "../../../../src/analysis/ladder/command.ts";
import type { Ladder, PlayerResult } from "../../../../src/analysis/ladder/page.ts";
import {
  ladderCsv,
  ladderNotices,
  ladderSize,
  optionsChart,
  policiesChart,
} from "../../../../src/analysis/ladder/page.ts";
import { optionsIn } from "../../draft/request.ts";
import { ask } from "../../results/ask.ts";
import { useShowAll } from "../../results/cards.tsx";
import { Figure } from "../../results/chart-card.tsx";
import type { Origin } from "../../results/exports.ts";
import { useWork } from "../../results/work.ts";
import { view } from "../../state/view.ts";
import { Choice, ShortField } from "../../study/fields.tsx";
import { type Report, Study, type StudyProps, studyOrigin } from "../../study/study.tsx";

type Asked = { rollouts?: readonly string[]; perfect?: string; player?: readonly string[]; option?: readonly string[] };

const [FIRST_ROWS, MAX_ROWS] = [12, 200];
const MAX_PLAYERS = 12;

const listIn = (text: string): string[] | undefined => (text ? text.split(/[\s;]+|,\s+/).filter(Boolean) : undefined);

export function View({ loaded, seed, request, onAsk }: StudyProps<Asked>): JSX.Element {
  // The ladder has a smaller size of its own, unless one has been typed.
  const { runs } = view.peek();
  const players = [...new Set(loaded.compiled.players.map(({ table }) => table))];
  const options = { runs, seed, ...optionsIn(request, ladder.fields), perfect: request.perfect !== undefined };
  const work = useWork<Ladder>(
    players.length === 0 ? undefined : async (watch) => (await ask(ladder, [loaded], options, watch)).result,
    [loaded, JSON.stringify(options)],
  );
  const result = players.length > 0 ? work.value : undefined;
  const report = useMemo(() => result && reportOf(result), [result]);

  const form = (
    <div class="study-row">
      <Choice label="Player" value={request.player?.[0] ?? ""} onCommit={(id) => onAsk({ player: listIn(id) })}>
        <option value="">Each in turn</option>
        {[...new Set([...players, ...(request.player ?? [])])].map((id) => (
          <option key={id}>{id}</option>
        ))}
      </Choice>
      <ShortField
        label="Rollouts"
        value={request.rollouts?.join(" ") ?? ""}
        placeholder="20 200"
        onCommit={(text) => onAsk({ rollouts: listIn(text) })}
      />
      <ShortField
        label="Options"
        value={request.option?.join(" ") ?? ""}
        placeholder="All"
        onCommit={(text) => onAsk({ option: listIn(text) })}
      />
      <Choice
        label="Top rung"
        value={options.perfect ? "1" : ""}
        onCommit={(text) => onAsk({ perfect: text || undefined })}
      >
        <option value="">Search</option>
        <option value="1">Perfect play</option>
      </Choice>
    </div>
  );
  const lead = "Seats each policy in each player's place, then takes each option away.";
  return (
    <Study name="Ladder" title="What skill earns" {...{ lead, work, report, form }}>
      {players.length === 0 && (
        <p class="notice">
          Nobody in this scenario has a choice to make. Add <code>[choices]</code>, give a deck{" "}
          <code>player = "world"</code>, or open Pig under Scenarios.
        </p>
      )}
      {result && report && (
        <>
          <section class="card" aria-label="Findings">
            {result.findings.map((finding) => (
              <p key={finding}>{finding}</p>
            ))}
          </section>
          {result.players.slice(0, MAX_PLAYERS).map((player) => (
            <Charts key={player.player} {...{ result, player }} origin={report.origin} />
          ))}
          {result.players.length > MAX_PLAYERS && (
            <p class="results-note">Choose a player to see the charts of another.</p>
          )}
        </>
      )}
    </Study>
  );
}

function reportOf(result: Ladder): Report {
  return {
    origin: studyOrigin("ladder", result.scenario, result.seed, ladderSize(result)),
    json: result,
    csv: () => ladderCsv(result),
    notices: ladderNotices(result),
  };
}

function Charts({ result, player, origin }: { result: Ladder; player: PlayerResult; origin: Origin }): JSX.Element {
  const [most, showAll] = useShowAll(FIRST_ROWS, MAX_ROWS, "first");
  const policies = useMemo(() => policiesChart(result, player), [result, player]);
  const options = useMemo(() => optionsChart(result, player, most), [result, player, most]);
  return (
    <div class="results-columns">
      <div class="results-column">
        <Figure chart={policies} origin={origin} />
      </div>
      <div class="results-column">
        <Figure chart={options} origin={origin}>
          {showAll(options.count)}
        </Figure>
      </div>
    </div>
  );
}
