// An asc transform that inlines the core's small functions. V8 in Node 20 never does, and a call costs as much as a phase.
import { Transform } from "assemblyscript/transform";

const MAX_INLINED_NODES = 200;
/** V8 cannot tell which branches are rare, and lets their code crowd the registers. This tag keeps a function a call. */
const TAGGED = /@noinline\s+\*\/\s+(?:export )?function (\w+)(<)?/g;

export default class InlineTransform extends Transform {
  afterCompile(module) {
    for (const { internalPath, text } of this.program.sources) {
      for (const [, name, isGeneric] of text.matchAll(TAGGED)) {
        this.binaryen.setPassArgument("no-inline", `${internalPath}/${name}${isGeneric ? "<*" : ""}`);
        module.runPasses(["no-inline"]);
      }
    }
    this.binaryen.setAlwaysInlineMaxSize(MAX_INLINED_NODES);
    this.binaryen.setTrapsNeverHappen(true);
    this.binaryen.setOptimizeLevel(3);
    module.optimize();
  }
}
