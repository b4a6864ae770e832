import { serve } from "./serve.js";

const { port1, port2 } = new MessageChannel();

/** One turn of the event loop. A timer would take milliseconds. @returns {Promise<void>} */
const listen = () =>
  new Promise((resolve) => {
    port1.onmessage = () => resolve();
    port2.postMessage(null);
  });

const obey = serve((report) => postMessage(report), listen);
addEventListener("message", ({ data }) => obey(data));
