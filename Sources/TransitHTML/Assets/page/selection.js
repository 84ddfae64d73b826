// The selected task, which the keys act on, and the chosen ones, which are changed together.
// Both go by the task's UUID, so no change by anyone else can pass them to another task.
import { handle } from "../shared/card.js";
import { all, byId } from "../shared/dom.js";
import { go } from "./address.js";
import { emit } from "./events.js";

let selectedId = "";
/** @type {Set<string>} */
const chosenIds = new Set();
/**
 * The tasks that the view has drawn, each as an element with `data-task`.
 * @type {Map<string, Card>}
 */
let drawn = new Map();

/** @param {Card[]} tasks */
export function setDrawnTasks(tasks) {
  drawn = new Map(tasks.map((task) => [task.taskId, task]));
  mark();
}

/** @returns {Card | undefined} */
export function selectedTask() {
  return drawn.get(selectedId);
}

/** @returns {Card[]} Those that are out of sight are not changed. */
export function chosenTasks() {
  return [...drawn.values()].filter((task) => chosenIds.has(task.taskId));
}

/** @returns {string[]} The tasks that the server must not leave out for lack of room. */
export function idsToKeep() {
  return [selectedId, ...chosenIds];
}

/**
 * @param {Element} node A card or a row, or anything in one.
 * @returns {Card | undefined}
 */
export function taskAt(node) {
  const holder = /** @type {HTMLElement | null} */ (node.closest("[data-task]"));
  return drawn.get((holder && holder.dataset.task) || "");
}

/** @returns {HTMLElement | undefined} */
export function selectedNode() {
  return all(`[data-task="${selectedId}"]`)[0];
}

/** @param {string} taskId */
export function select(taskId) {
  if (taskId === selectedId) return;
  selectedId = taskId;
  mark();
}

/**
 * @param {Identity[]} tasks
 * @param {boolean} isChosen
 */
function choose(tasks, isChosen) {
  for (const { taskId } of tasks) {
    if (isChosen) chosenIds.add(taskId);
    else chosenIds.delete(taskId);
  }
  mark();
}

/** @param {Identity} task */
export function toggleChoice(task) {
  choose([task], !chosenIds.has(task.taskId));
}

/** @param {boolean} isChosen */
export function chooseAll(isChosen) {
  chosenIds.clear();
  choose([...drawn.values()], isChosen);
}

/** Lets a click open a task, choose it with Ctrl, or choose all from the selected one with Shift. */
export function selectByPointer() {
  const view = byId("view");
  let rangeStart = "";
  view.addEventListener("pointerdown", () => (rangeStart = selectedId));
  view.addEventListener("focusin", ({ target }) => {
    const task = taskAt(/** @type {Element} */ (target));
    if (task) select(task.taskId);
  });
  view.addEventListener("click", (click) => {
    const target = /** @type {Element} */ (click.target);
    const task = taskAt(target);
    if (!task || target.closest("button, a")) return;
    select(task.taskId);
    if (click.shiftKey) choose(tasksBetween(rangeStart, task.taskId), true);
    else if (click.ctrlKey || click.metaKey || target.closest(".choice")) toggleChoice(task);
    else go({ task: handle(task) });
  });
}

/**
 * @param {string} oneId
 * @param {string} otherId
 * @returns {Card[]}
 */
function tasksBetween(oneId, otherId) {
  const ids = [...drawn.keys()];
  const ends = [ids.indexOf(oneId), ids.indexOf(otherId)].filter((index) => index >= 0);
  return [...drawn.values()].slice(Math.min(...ends), Math.max(...ends) + 1);
}

/** Tab stops at one task only, and the arrows go on from there. */
function mark() {
  const nodes = all("[data-task]");
  const tabStop = selectedNode() || nodes[0];
  for (const node of nodes) {
    const isChosen = chosenIds.has(String(node.dataset.task));
    node.tabIndex = node === tabStop ? 0 : -1;
    node.classList.toggle("selected", node.dataset.task === selectedId);
    node.classList.toggle("chosen", isChosen);
    node.querySelectorAll("input").forEach((box) => (box.checked = isChosen));
  }
  emit("selection");
}
