// The steps of a choice: listing the open options, settling on one, and counting it.
import { Asked, Note, Offer, Player } from "../../generated/layout.ts";
import type { ChoiceSymbol } from "../ir/choices.ts";
import type { Address } from "../ir/image.ts";
import type { Node } from "../ir/nodes.ts";
import { placeAmong } from "./draws.ts";
import type { Emitters, FunctionEmitter } from "./function.ts";
import { type Code, f64, i32, times } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

const offerField = ({ offers }: ChoiceSymbol, name: keyof typeof Offer.fields): Address =>
  offers.item(0).plus(Offer.fields[name].offset);

const playerOf = (out: FunctionEmitter, { players }: ChoiceSymbol, entity: Node): Code =>
  i32.add(i32.const(players.item(0)), out.offsetOf(entity, Player.size));

const increment = (address: Address, offset?: Code): Code =>
  f64.store(address, f64.add(f64.load(address, offset), f64.const(1)), offset);

export const CHOICES = {
  ask: (out, { args }) => out.emit(args[0]),
  offer(out, { choice, first, count, args: [entity, score] }) {
    const counted = out.variable(count);
    const offset = times(counted.get, Offer.size);
    return [
      f64.store(offerField(choice, "score"), out.number(score), offset),
      i32.store(offerField(choice, "option"), i32.add(i32.const(first), out.emit(entity)), offset),
      counted.set(i32.add(counted.get, i32.const(1))),
    ];
  },
  choose(out, { choice, args: [chooser, count] }) {
    out.mayHaveBranched = true;
    const chosen = callCore("choose", playerOf(out, choice, chooser), out.emit(count), i32.const(Asked.ByChoice));
    return [out.setCause(), chosen];
  },
  drawOffer: (out, node) => i32.load(offerField(node.choice, "option"), times(placeAmong(out, node), Offer.size)),
  take(out, { choice, args: [chooser, option] }) {
    const player = playerOf(out, choice, chooser);
    const note = callCore("note", i32.const(Note.Chosen), player, out.emit(option), f64.const(0), f64.const(0));
    return [
      increment(choice.tallies.item(choice.tally)),
      increment(choice.tallies.item(0), out.offsetOf(option, 8)),
      choice.isMeasured ? callCore("countUsage", playerOf(out, choice, chooser), out.emit(option)) : [],
      out.target.traced ? note : [],
    ];
  },
} satisfies Partial<Emitters>;
