import { parentPort, receiveMessageOnPort } from "node:worker_threads";
import { serve } from "./serve.js";

const port = /** @type {import("node:worker_threads").MessagePort} */ (parentPort);

function listen() {
  for (let next; (next = receiveMessageOnPort(port));) obey(next.message);
}

const obey = serve((report) => port.postMessage(report), listen);
port.on("message", obey);
