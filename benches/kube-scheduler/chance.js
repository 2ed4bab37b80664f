// Draws that depend on the seed alone.
import { createHash } from "node:crypto";

export function chance(seed) {
  let draws = 0;
  const uniform = () => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const odds = (share) => uniform() < share;
  const below = (limit) => Math.floor(uniform() * limit);
  return {
    odds,
    below,
    pick: (choices) => choices[below(choices.length)],
    some: (choices, share) => choices.filter(() => odds(share)),
  };
}
