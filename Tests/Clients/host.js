/* global askServer */

// A small MCP Apps host: it shows a tool's view in a sandboxed frame, and passes its calls to the real server.
window.showView = ({ html, input, result, theme }) => {
  const frame = document.createElement("iframe");
  const send = (message) => frame.contentWindow.postMessage({ jsonrpc: "2.0", ...message }, "*");
  window.setTheme = (name) => send({ method: "ui/notifications/host-context-changed", params: { theme: name } });
  const handlers = {
    "ui/initialize": ({ id }) =>
      send({ id, result: { protocolVersion: "2026-01-26", hostCapabilities: { serverTools: {} }, hostContext: { theme } } }),
    "ui/notifications/initialized": () => {
      send({ method: "ui/notifications/tool-input", params: { arguments: input } });
      send({ method: "ui/notifications/tool-result", params: result });
    },
    "ui/notifications/size-changed": ({ params }) => (frame.style.height = `${params.height}px`),
    "tools/call": async ({ id, method, params }) => send({ ...(await askServer(method, params)), id }),
  };
  window.addEventListener("message", ({ data }) => handlers[data.method](data));
  frame.sandbox = "allow-scripts";
  frame.style = "width: 100%; border: 0; display: block";
  frame.srcdoc = html;
  document.body.style.margin = 0;
  document.body.append(frame);
};
