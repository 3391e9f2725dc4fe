// An asc transform that inlines the core's small functions. V8 in Node 20 never does, and a call costs as much as a phase.
import { Transform } from "assemblyscript/transform";

const MAX_INLINED_NODES = 200;

export default class InlineTransform extends Transform {
  afterCompile(module) {
    this.binaryen.setAlwaysInlineMaxSize(MAX_INLINED_NODES);
    this.binaryen.setTrapsNeverHappen(true);
    this.binaryen.setOptimizeLevel(3);
    module.optimize();
  }
}
