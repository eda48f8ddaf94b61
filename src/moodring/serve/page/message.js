// Answering the message as it is typed.

import { $, call, describeModel } from "./calls.js";
import { card, nameOf } from "./cards.js";

const ALSO_SHOWN = new Set(["harm", "language"]); // beside the model's default tasks
const STATUSES = {
  empty: "There is nothing here to read.",
  unsupported_language: "Language: not English, or so it seems. The model reads only English, so it cannot tell.",
};
const MARKS = "The marked words did most to bring about each answer: without them, the model would be less sure of it.";
const PAUSE_MS = 80, SLOW_PAUSE_MS = 300, PATIENCE_MS = 900;

let typing = null, patience = 0;

const post = (path, body, signal) => call(path, { method: "POST", body: JSON.stringify(body), signal });
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const counted = (count) => count.toLocaleString("en");

function show({ cards = [], status = "", spoken = status, legend = "", waiting = "", error = "" }) {
  clearTimeout(patience);
  patience = 0;
  $("answers").replaceChildren(...cards);
  $("answers").ariaBusy = "false";
  Object.assign($("status"), { textContent: status, hidden: !status });
  Object.assign($("legend"), { textContent: legend, hidden: !legend });
  $("spoken").textContent = spoken;
  $("waiting").textContent = waiting;
  $("message-error").textContent = error;
}

// It yields what to show. A slow model's answers come first, and their marks once the typing has stopped.
async function* answers(text, signal) {
  if (!text.trim()) return yield {};
  const model = await describeModel(signal), isSlow = model.family !== "fast";
  const tasks = Object.keys(model.tasks).filter((task) => model.tasks[task].default || ALSO_SHOWN.has(task));
  if (isSlow) await sleep(SLOW_PAUSE_MS);
  const [result] = (await post("v1/predict", { texts: [text], tasks, scores: true }, signal)).results;
  if (result.status !== "ok") return yield { status: STATUSES[result.status] };
  const length = [...text].length, most = model.limits.explained_characters, whys = new Map();
  const language = model.checks_language && !tasks.includes("language") ? "Language: read as English. " : "";
  const shown = () => ({
    cards: tasks.map((task) => card(task, model.tasks[task].labels, result, text, whys.get(task))),
    status: length > most ? `Words are marked in messages of up to ${counted(most)} characters, and this has ${counted(length)}. The answers are for all of it.` : "",
    spoken: tasks.map((task) => `${task}: ${nameOf(task, result[task])}`).join(" · "),
    legend: language + (whys.size ? MARKS : ""),
  });
  const explain = async (task) => whys.set(task, await post("v1/explain", { text, task }, signal));
  const explained = tasks.filter((task) => result[task] !== "none" && task !== "language" && length <= most);
  if (isSlow) {
    for (const task of explained) {
      yield shown();
      await sleep(SLOW_PAUSE_MS);
      await explain(task);
    }
  } else {
    await Promise.all(explained.map(explain));
  }
  yield shown();
}

export async function update() {
  typing?.abort(); // an older answer must not land on top of a newer one
  const { signal } = (typing = new AbortController());
  $("answers").ariaBusy = "true";
  await sleep(PAUSE_MS);
  if (signal.aborted) return;
  patience ||= setTimeout(() => show({ waiting: "Waiting for the server…" }), PATIENCE_MS);
  try {
    for await (const shown of answers($("message").value, signal)) if (!signal.aborted) show(shown);
  } catch (error) {
    if (!signal.aborted) show({ error: error.message });
  }
}
