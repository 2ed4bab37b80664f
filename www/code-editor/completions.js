// The names that a script sees. A test compares them with what the interpreter offers.
/** @import { CompletionSource } from "@codemirror/autocomplete" */

const TASK = "name work cores memory arrival deadline priority value kind labels estimate waited";
const MACHINE = "name speed price cores memory labels free_cores free_memory tasks";
const CALLS = "duration(task,machine) finish(task,machine) cost(task,machine) now()";

/** @param {string | null} lab */
export function names(lab) {
  return {
    task: [...TASK.split(" "), ...(lab === "plan" ? ["rank"] : [])],
    machine: [...MACHINE.split(" "), ...(lab === "plan" ? ["free_at"] : [])],
    calls: [...CALLS.split(" "), ...(lab === "colocate" ? ["slowdown(task,machine)"] : [])].map((call) =>
      call.replace(",", ", "),
    ),
  };
}

/**
 * @param {() => string | null} lab
 * @returns {CompletionSource}
 */
export const completions = (lab) => (context) => {
  const { task, machine, calls } = names(lab());
  const typed = context.matchBefore(/(\w*\.)?\w*/);
  if (!typed || (!typed.text && !context.explicit)) return null;
  const dot = typed.text.indexOf(".");
  // Any other name before a dot is most likely one of `machine.tasks`.
  const fields = { machine, math: [] }[typed.text.slice(0, dot)] ?? task;
  const options = (dot < 0 ? calls : fields).map((label) => ({ label, boost: 1 }));
  return { from: typed.from + dot + 1, options, validFor: /^\w*$/ };
};
