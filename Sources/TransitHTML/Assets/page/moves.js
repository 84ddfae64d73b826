// A move is drawn at once, and stays laid over what the server says until that has caught up with it.
import { RULES } from "../shared/rules.js";
import { editTasks } from "./changes.js";
import { emit } from "./events.js";

/** @typedef {{ status: string, laneKey: string | undefined, savedAt: number }} Move */

/**
 * By task.
 * @type {Map<string, Move>}
 */
const pending = new Map();

/**
 * @param {Summary} task
 * @returns {string} Its status once the moves under way are saved.
 */
function statusOf(task) {
  return (pending.get(task.taskId) || task).status;
}

/**
 * @param {Summary} task
 * @returns {number}
 */
export function columnOf(task) {
  return RULES.statuses[statusOf(task)].column;
}

/**
 * A task that is in the column already keeps its status, which may be a handoff.
 * @param {Summary[]} tasks
 * @param {number} column
 * @param {Lane} [lane] Another lane than theirs, if they are to change that too.
 */
export async function moveToColumn(tasks, column, lane) {
  if (!RULES.columns[column]) return;
  const crossing = tasks.filter((task) => columnOf(task) !== column);
  const staying = tasks.filter((task) => columnOf(task) === column);
  /** @type {Promise<unknown>[]} */
  const saves = [setStatus(crossing, RULES.columns[column].status, lane)];
  if (lane && staying.length > 0) saves.push(editTasks(staying, lane.edit));
  await Promise.all(saves);
}

/**
 * @param {Summary[]} tasks
 * @param {string} status
 * @param {Lane} [lane]
 */
export async function setStatus(tasks, status, lane) {
  if (tasks.length === 0) return;
  // A card must not overrule a move that its user has not seen yet.
  const from = Object.fromEntries(tasks.map((task) => [task.taskId, statusOf(task)]));
  const move = { status, laneKey: lane && lane.key, savedAt: Infinity };
  tasks.forEach((task) => pending.set(task.taskId, move));
  emit("moving");
  try {
    await editTasks(tasks, { ...(lane && lane.edit), status, from });
    move.savedAt = performance.now();
  } catch (error) {
    forget((other) => other === move);
    emit("moving");
    throw error;
  } finally {
    emit("changed");
  }
}

/**
 * Drops the moves that an answer of the server already has.
 * @param {number} askedAt
 */
export function settleMoves(askedAt) {
  forget((move) => move.savedAt <= askedAt);
}

/**
 * @param {Board} board
 * @returns {Board} The same with the moves that are under way.
 */
export function withPendingMoves(board) {
  if (pending.size === 0) return board;
  /** @type {Board} */
  const moved = JSON.parse(JSON.stringify(board));
  for (const lane of moved.lanes) {
    lane.cells.forEach((cell, column) => {
      for (const task of [...cell.tasks]) {
        const move = pending.get(task.taskId);
        if (!move || move.status === task.status) continue;
        const targetLane = moved.lanes.find(({ key }) => key === move.laneKey) || lane;
        const target = targetLane.cells[columnOf(task)];
        cell.tasks.splice(cell.tasks.indexOf(task), 1);
        cell.count -= 1;
        moved.counts[column] -= 1;
        target.tasks.unshift({ ...task, status: move.status });
        target.count += 1;
        moved.counts[columnOf(task)] += 1;
      }
    });
  }
  return moved;
}

/** @param {(move: Move) => boolean} isOver */
function forget(isOver) {
  [...pending].filter(([, move]) => isOver(move)).forEach(([taskId]) => pending.delete(taskId));
}
