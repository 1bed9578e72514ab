/** The library's training functions, whose modules load only when they are called. */

/** Trains a model into a folder. Called again with the same options, it goes on from its last checkpoint. */
export const train: typeof import("./train.ts").train = async (...args) => (await import("./train.ts")).train(...args);

/** Fits an adapter to documents whose sentences are as they should be. Saved as JSON, it is a file for `load`. */
export const adapt: typeof import("./adapt.ts").adapt = async (...args) => (await import("./adapt.ts")).adapt(...args);
