// The way to an engine that `fourfall-web` runs.

/** @type {import("./channel.js").OpenTransport} */
export function openSocket(events) {
  const socket = new WebSocket(`ws://${location.host}/engine`);
  socket.onopen = events.ready;
  socket.onmessage = ({ data }) => events.line(data);
  socket.onclose = ({ reason }) =>
    events.lost(reason || "The engine cannot be reached. Is fourfall-web running?");
  return {
    send: (text) => socket.send(text),
    stop: () => socket.send("stop"),
    close: () => socket.close(),
  };
}
