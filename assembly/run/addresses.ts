/** The compiled scenario starts here. `lowMemoryLimit` in asconfig.json keeps the core's own data below it. */
export const PROGRAM_ADDRESS: i32 = 32768;

/**
 * A run's whole state is one block from this address: `Run`, the model's root, every slot and var,
 * then the effects in use. Copying that block forks the run.
 */
export const STATE_ADDRESS: i32 = PROGRAM_ADDRESS + 256;
export const MODEL_ADDRESS: i32 = STATE_ADDRESS + 128;

/** A line of the processor's cache. */
export const LINE_BYTES: i32 = 64;
