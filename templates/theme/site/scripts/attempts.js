// For work that can do without a value whose dice cannot be rolled.

import { Unrollable } from "./fraction.js";

/** What `workOut` gives, or null if it throws `Unrollable`. */
export function orNull(workOut) {
  try {
    return workOut();
  } catch (error) {
    if (error instanceof Unrollable) return null;
    throw error;
  }
}
