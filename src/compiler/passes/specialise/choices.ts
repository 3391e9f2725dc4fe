// Where every chooser simply takes the best score, a choice keeps its leader as it goes, and lists no offers for the core.
import { NO_OPTION } from "../../../generated/layout.ts";
import { block } from "../../ir/build.ts";
import type { ChoiceSymbol } from "../../ir/choices.ts";
import type { Local, Node, NodeOf } from "../../ir/nodes.ts";
import { either, selection } from "./branches.ts";
import type { Rewriter, Rules } from "./rewriter.ts";
import { arithmetic, comparison, literal, using, ZERO } from "./values.ts";

/** A search plays everyone by its own playout. */
const isScripted = ({ setting }: Rewriter, { isScripted, isMeasured }: ChoiceSymbol): boolean =>
  isScripted && !isMeasured && !setting.searches;

const topScoreOf = ({ setting }: Rewriter, choice: ChoiceSymbol): Local =>
  setting.survey.topScores.get(choice) as Local;

function ask(rewriter: Rewriter, { choice, args: [body] }: NodeOf<"ask">): Node {
  const top = isScripted(rewriter, choice) ? [rewriter.declare(topScoreOf(rewriter, choice), ZERO)] : [];
  return block([...top, rewriter.rewrite(body)]);
}

/** The count, which starts at 0, then holds the leader's tally less `NO_OPTION`. Offers come in order of tally. */
function offer(rewriter: Rewriter, node: NodeOf<"offer">): Node {
  const { choice, first, count, args } = node;
  const leader = rewriter.named(count) as NodeOf<"get">;
  if (!isScripted(rewriter, choice)) return rewriter.unchanged({ ...node, count: leader.local });
  const top = topScoreOf(rewriter, choice);
  const own = arithmetic("+", rewriter.rewrite(args[0]), literal(first - NO_OPTION));
  return using(rewriter.value(args[1]), (score) =>
    using(either(comparison(leader, "==", ZERO), comparison(score, ">", rewriter.named(top))), (leads) =>
      block([
        rewriter.assign(count, selection(leads, own, leader)),
        rewriter.assign(top, selection(leads, score, rewriter.named(top))),
      ]),
    ),
  );
}

function choose(rewriter: Rewriter, node: NodeOf<"choose">): Node {
  if (!isScripted(rewriter, node.choice)) return rewriter.unchanged(node);
  return arithmetic("+", rewriter.rewrite(node.args[1]), literal(NO_OPTION));
}

export const CHOICES: Rules = { ask, offer, choose };
