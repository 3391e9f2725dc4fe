/** Throws through every wasm frame, so no phase has to check whether its run has failed. */
export declare function stop(): void;

/** Receives one event of a traced run. */
export declare function note(kind: i32, subject: i32, detail: i32, x: f64, y: f64): void;

/** Which `Model` is played. In a release core the build makes it a constant, and drops the other models' code. */
export declare const model: i32;

/** Calls `performAttempt`, and returns false if that was stopped. */
export declare function attempt(what: i32): bool;

/** These three are the exact solver's: see `SolverHooks`. */
export declare function force(draw: i32, a: f64, b: f64, c: f64, identity: f64): f64;
export declare function reach(hasLocals: bool): void;
export declare function consult(player: usize, count: i32, scripted: i32): i32;
