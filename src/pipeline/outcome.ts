/** How work ended, as data that can go from one thread to another. An InputError's class would not survive that. */
import { InputError, type Place } from "../text/errors.ts";

export type Outcome<Value = unknown> = { value: Value } | { error: unknown } | { reason: string; place: Place };

export async function outcomeOf<Value>(work: () => Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    return error instanceof InputError ? { reason: error.reason, place: error.place } : { error };
  }
}

/** Returns what the work returned, or throws what it threw. */
export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if ("value" in outcome) return outcome.value;
  throw "error" in outcome ? outcome.error : new InputError(outcome.reason, outcome.place);
}
