import { RULES } from "../shared/rules.js";

// The conversation with the MCP Apps host, by JSON-RPC over postMessage.
export const host = (() => {
  const waiting = new Map();
  const listeners = {};
  let lastID = 0;
  let canCallTools = false;
  let toolInput = {};
  // The HTML that the server made for each task, as of the last result that had it.
  const cards = {};

  const send = (message) => window.parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

  const request = (method, params) =>
    new Promise((resolve, reject) => {
      lastID += 1;
      waiting.set(lastID, { resolve, reject });
      send({ id: lastID, method, params });
    });

  function adopt(context) {
    const style = document.documentElement.style;
    if (context.theme) style.colorScheme = context.theme;
    for (const [name, value] of Object.entries((context.styles || {}).variables || {})) {
      if (value) style.setProperty(name, value);
    }
  }

  function receive({ source, data }) {
    if (source !== window.parent || !data || data.jsonrpc !== "2.0") return;
    if (!data.method && waiting.has(data.id)) {
      const { resolve, reject } = waiting.get(data.id);
      waiting.delete(data.id);
      if (data.error) reject(new Error(data.error.message));
      else resolve(data.result);
    } else if (data.method && data.id !== undefined) {
      const isKnown = ["ping", "ui/resource-teardown"].includes(data.method);
      send({ id: data.id, ...(isKnown ? { result: {} } : { error: { code: -32601, message: "Unknown method" } }) });
    } else if (listeners[data.method]) {
      listeners[data.method](data.params || {});
    }
  }

  // A tool's result as its value. A refusal is thrown, with its hint as the message and its code as the cause.
  function unwrap(result) {
    const text = ((result.content || [])[0] || {}).text || "";
    if (result.isError) {
      const refusal = text.startsWith("{") ? JSON.parse(text) : { hint: text };
      throw new Error(refusal.hint, { cause: refusal.error });
    }
    const meta = result._meta || {};
    Object.assign(cards, meta["transit/cards"]);
    // The model may have asked for only some keys of each task.
    return meta["transit/result"] || result.structuredContent || JSON.parse(text);
  }

  async function connect(onResult) {
    listeners["ui/notifications/host-context-changed"] = adopt;
    listeners["ui/notifications/tool-input"] = (params) => (toolInput = params.arguments || {});
    listeners["ui/notifications/tool-result"] = onResult;
    listeners["ui/notifications/tool-cancelled"] = () => onResult({ isError: true, content: [{ text: "Cancelled." }] });
    window.addEventListener("message", receive);
    const answer = await request("ui/initialize", {
      protocolVersion: "2026-01-26",
      appInfo: { name: "Transit", version: RULES.version },
      appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
    });
    canCallTools = Boolean((answer.hostCapabilities || {}).serverTools);
    adopt(answer.hostContext || {});
    send({ method: "ui/notifications/initialized" });
    new ResizeObserver(() => {
      const { width, height } = document.body.getBoundingClientRect();
      send({ method: "ui/notifications/size-changed", params: { width: Math.ceil(width), height: Math.ceil(height) } });
    }).observe(document.body);
  }

  // Every call goes to the worktree that the model's own call named.
  async function call(name, input) {
    const place = toolInput.directory ? { directory: toolInput.directory } : {};
    return unwrap(await request("tools/call", { name, arguments: { ...input, ...place } }));
  }

  return {
    connect,
    call,
    unwrap,
    openLink: (url) => request("ui/open-link", { url }),
    canCallTools: () => canCallTools,
    toolInput: () => toolInput,
    markup: (task) => cards[task.taskId] || {},
  };
})();
