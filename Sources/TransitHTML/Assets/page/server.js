import { emit } from "./events.js";
import { token } from "./session.js";

/** The server would not do something, or could not be asked. The message names the cause and the remedy. */
export class Refusal extends Error {
  /**
   * @param {string} code One of the operations' error codes, or `NO_SERVER`.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 * @returns {boolean}
 */
export function isRefusal(error, code) {
  return error instanceof Refusal && error.code === code;
}

/**
 * Runs one of the page's calls, or an operation.
 * @param {string} name
 * @param {object} input
 * @returns {Promise<Reply>}
 */
export function send(name, input = {}) {
  return post(`/page/${name}`, JSON.stringify(input));
}

/**
 * Like `send`, for a caller that needs only the value.
 * @param {string} name
 * @param {object} input
 * @returns {Promise<any>}
 */
export async function call(name, input = {}) {
  return (await send(name, input)).value;
}

/**
 * @param {"attach" | "store"} route Only the first links the file from the description, and commits.
 * @param {Identity} task
 * @param {File} file
 * @returns {Promise<Reply>}
 */
export function upload(route, task, file) {
  return post(`/${route}/${task.taskId}/${encodeURIComponent(file.name || "file")}`, file);
}

/**
 * A request with the token. The rest of the page is told how it went.
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
export async function request(path, options = {}) {
  const headers = { Authorization: `Bearer ${token()}` };
  const response = await fetch(path, { ...options, headers }).catch(failToReach);
  if (response.status === 401) {
    emit("locked");
    throw new Refusal("NO_SERVER", "The server does not accept this page's token. Open the address that transit serve printed.");
  }
  emit("reached");
  return response;
}

/**
 * @param {string} path
 * @param {BodyInit} body
 * @returns {Promise<Reply>}
 */
async function post(path, body) {
  const response = await request(path, { method: "POST", body });
  // This one comes from the HTTP library, and is not JSON.
  if (response.status === 413) {
    throw new Refusal("INVALID_INPUT", "The request is too large for the server. Shorten the text, or use a smaller file.");
  }
  const reply = await response.json().catch(failToReach);
  const refusal = response.ok ? reply.refusal : reply;
  if (refusal) throw new Refusal(refusal.error, refusal.hint);
  return reply;
}

/** @returns {never} */
function failToReach() {
  emit("unreachable");
  throw new Refusal("NO_SERVER", "The server does not answer. Try again when it is back.");
}
