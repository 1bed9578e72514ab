/** How work ended, as data that can go from one thread to another. Our errors' classes would not survive that. */
import { InferenceError, InputError, type Place } from "../../errors.ts";

export type Outcome<Value = unknown> = { value: Value } | { error: unknown } | { reason: string; place?: Place };

export async function outcomeOf<Value>(work: () => Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof InferenceError) return { reason: error.reason };
    return error instanceof InputError ? { reason: error.reason, place: error.place } : { error };
  }
}

/** Returns what the work returned, or throws what it threw. */
export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if ("value" in outcome) return outcome.value;
  if ("error" in outcome) throw outcome.error;
  throw outcome.place ? new InputError(outcome.reason, outcome.place) : new InferenceError(outcome.reason);
}
