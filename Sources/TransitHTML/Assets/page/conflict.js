// Saving one field of a task. If someone else has changed that meanwhile, both values are shown, and the one that
// is not kept goes into a comment.
import { handle } from "../shared/card.js";
import { element } from "../shared/dom.js";
import { labelled } from "../shared/form.js";
import { editTasks } from "./changes.js";
import { openSheet } from "./dialog.js";
import { call, isRefusal } from "./server.js";

/**
 * @typedef {object} Field
 * @property {string} title
 * @property {(task: Summary) => string} textOf
 * @property {(text: string) => Edit} editFor
 * @property {boolean} [isLong]
 */

/**
 * @typedef {object} Terms
 * @property {string | Promise<string | undefined>} [revision] The one that the user saw.
 * @property {string} [comment]
 * @property {(text: string) => void} [onMerge] Hears of what is typed into the user's version, while both are shown.
 */

/**
 * @param {Identity} task
 * @param {Field} field
 * @param {string} text
 * @param {Terms} terms
 * @returns {Promise<Edited | null>} Null if the user has put off the decision, and nothing is saved.
 */
export async function saveField(task, field, text, terms) {
  const { revision, comment, onMerge = () => {} } = terms;
  const edit = Promise.resolve(revision).then((expectedRevision) => ({ ...field.editFor(text), expectedRevision, comment }));
  try {
    return (await editTasks([task], edit))[0];
  } catch (error) {
    if (!isRefusal(error, "CONFLICT")) throw error;
  }
  /** @type {Detail} */
  const current = await call("task", { task: task.taskId });
  const theirs = field.textOf(current);
  if (theirs === text.trim()) return saveField(task, field, text, { ...terms, revision: current.revision });
  const decision = await askWhichToKeep(current, field, theirs, text, onMerge);
  if (!decision) return null;
  const notes = [comment, note(field, decision.keepsMine ? theirs : decision.mine)].filter(Boolean).join("\n\n");
  if (decision.keepsMine) return saveField(task, field, decision.mine, { onMerge, revision: current.revision, comment: notes });
  return (await editTasks([task], { comment: notes }))[0];
}

/**
 * @param {Identity} task
 * @param {Field} field
 * @param {string} theirs
 * @param {string} mine
 * @param {(text: string) => void} onMerge
 * @returns {Promise<{ keepsMine: boolean, mine: string } | null>}
 */
function askWhichToKeep(task, field, theirs, mine, onMerge) {
  const rows = field.isLong ? 14 : 2;
  const theirBox = element("textarea", { rows, readonly: true, placeholder: "Not set" }, theirs);
  const myBox = element("textarea", { rows, readonly: !field.isLong, placeholder: "Not set" }, mine);
  myBox.addEventListener("input", () => onMerge(myBox.value));
  return new Promise((resolve) => {
    const decide = (/** @type {boolean} */ keepsMine) => () => {
      resolve({ keepsMine, mine: myBox.value });
      sheet.close();
    };
    const explanation =
      `Someone changed the ${field.title.toLowerCase()} of ${handle(task)} while you were editing it. ` +
      `The version that you do not keep goes into a comment.${field.isLong ? " You can merge theirs into yours here." : ""}`;
    const form = element(
      "div",
      { class: "editor versions" },
      labelled("Theirs", theirBox),
      labelled("Yours", myBox),
      element(
        "div",
        { class: "actions" },
        element("button", { onclick: decide(false) }, "Keep theirs"),
        element("button", { class: "primary", onclick: decide(true) }, "Keep mine"),
      ),
    );
    const sheet = openSheet("Changed in two places", [element("p", {}, explanation), form], () => resolve(null));
  });
}

/**
 * @param {Field} field
 * @param {string} lost
 * @returns {string}
 */
function note(field, lost) {
  const start = `The ${field.title.toLowerCase()} was changed in two places at once.`;
  if (!lost) return `${start} The change that was not kept had cleared it.`;
  const longestRun = (lost.match(/`+/g) || [""]).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${start} This version was not kept:\n\n${fence}\n${lost}\n${fence}`;
}
