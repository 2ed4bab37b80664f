// The engine without the page: natively, and in a worker of its own. `cargo test` builds the native program.
import { execFileSync } from "node:child_process";

export const opening = (scenario, policy, target) => ({
  open: [scenario, { lab: "plan", policy, target, selection: {} }],
});

/** `native.rs` lists the verbs. */
export const native = (verb, input, program = "target/debug/examples/native") =>
  JSON.parse(execFileSync(program, [verb], { input: JSON.stringify(input), maxBuffer: 2 ** 30 }));

/** Runs in the page: for each request in turn, the bytes of its last frame and the milliseconds until then. */
export async function playInWorker([name, requests]) {
  const address = document.querySelector("meta[name=beamlab-workers]").content;
  const worker = new Worker(`${address}worker-loader.js`, { type: "module", name });
  const answers = [];
  for (const [ticket, bytes] of requests.entries()) {
    const [body, start] = [Uint8Array.from(bytes), performance.now()];
    const frame = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => data.ticket === ticket && !data.has_more && resolve(data.body);
      worker.postMessage({ ticket, has_more: false, body });
    });
    answers.push({ milliseconds: performance.now() - start, bytes: Array.from(frame) });
  }
  worker.terminate();
  return JSON.stringify(answers);
}
