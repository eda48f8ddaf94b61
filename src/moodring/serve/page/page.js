// The page's behaviour. Text reaches the document only as text nodes, never as markup.

const TITLES = new Map([["sentiment", "Sentiment"], ["emotion", "Emotion"], ["abuse", "Abuse"], ["emoji", "Emoji that fit"]]);
const COLOURED = new Set(["positive", "neutral", "negative", "offensive", "attack", "hate"]);
const STATUSES = {
  empty: "There is nothing here to read.",
  unsupported_language: "This is in a language that the model does not read, so it cannot tell.",
};
const BARS = 4, HIGHLIGHTS = 6, LEAST_WEIGHT = 0.3, PAUSE_MS = 80;

const $ = (id) => document.getElementById(id);
let key = "", model = null, typing = null, pause = 0, file = null, uploading = null;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

async function call(path, options = {}) {
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  const response = await fetch(path, { ...options, headers }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  if (response.status === 401) {
    if ($("unlock").hidden) {
      $("unlock").hidden = false;
      $("key").focus();
    }
    throw new Error(key ? "That key is not right." : "Give the server's key first.");
  }
  const problem = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  throw new Error(problem.detail);
}

const post = async (path, body, signal) => (await call(path, { method: "POST", body: JSON.stringify(body), signal })).json();
const colour = (label) => (COLOURED.has(label) ? label : "");
const defaultTasks = () => Object.keys(model.tasks).filter((task) => model.tasks[task].default);

async function connect() {
  model ??= await (await call("v1/model")).json();
}

// Runs `work`, and shows what goes wrong in `where`.
async function showingErrors(where, work) {
  try {
    await work();
    $(where).textContent = "";
  } catch (error) {
    if (error.name !== "AbortError") $(where).textContent = error.message;
  }
}

function bar(label, score) {
  const fill = element("i", colour(label));
  fill.style.width = `${100 * score}%`;
  return element("li", "", element("bdi", "", label), element("span", "bar", fill), element("span", "", `${Math.round(100 * score)}%`));
}

function highlighted(text, why) {
  const characters = [...text]; // offsets count code points
  const least = Math.max(0, LEAST_WEIGHT * (why.spans[0]?.weight ?? 0));
  const spans = why.spans.slice(0, HIGHLIGHTS).filter((span) => span.weight > least).sort((a, b) => a.start - b.start);
  const words = element("p", `words ${colour(why.label)}`);
  let position = 0;
  for (const { start, end } of spans) {
    words.append(characters.slice(position, start).join(""), element("mark", "", characters.slice(Math.max(start, position), end).join("")));
    position = Math.max(end, position);
  }
  words.append(characters.slice(position).join(""));
  return Object.assign(words, { dir: "auto" });
}

function card(task, result, text, why) {
  const label = result[task];
  const scores = model.tasks[task].labels.map((name) => [name, result[`${task}_${name}`]]);
  const shown = scores.length > BARS ? scores.sort((a, b) => b[1] - a[1]).slice(0, BARS) : scores;
  const made = element(
    "section", "card",
    element("h2", "", TITLES.get(task) ?? task),
    element("p", `verdict ${colour(label)}`, label),
    element("ul", "bars", ...shown.map(([name, score]) => bar(name, score))),
  );
  if (why) made.append(highlighted(text, why));
  made.dataset.task = task;
  return made;
}

function show(cards, status = "", spoken = status) {
  $("answers").replaceChildren(...cards);
  Object.assign($("status"), { textContent: status, hidden: !status });
  $("spoken").textContent = spoken;
}

async function answer(text, signal) {
  if (!text.trim()) return show([]);
  await connect();
  const [result] = (await post("v1/predict", { texts: [text], scores: true }, signal)).results;
  if (result.status !== "ok") return show([], STATUSES[result.status]);
  const tasks = defaultTasks();
  const explains = (task) => result[task] !== "none" && text.length <= model.limits.explained_characters;
  const whys = await Promise.all(tasks.map((task) => explains(task) && post("v1/explain", { text, task }, signal)));
  signal.throwIfAborted();
  show(tasks.map((task, at) => card(task, result, text, whys[at])), "", tasks.map((task) => `${task}: ${result[task]}`).join(" · "));
}

function update() {
  typing?.abort(); // an older answer must not land on top of a newer one
  const { signal } = (typing = new AbortController());
  clearTimeout(pause);
  pause = setTimeout(() => showingErrors("message-error", () => answer($("message").value, signal).catch((error) => {
    if (!signal.aborted) show([]);
    throw error;
  })), PAUSE_MS);
}

async function upload(signal) {
  await connect();
  if (file.size > model.limits.upload_bytes) {
    throw new Error(`This file is over the limit of ${model.limits.upload_bytes / 2 ** 20} MiB. The command moodring report takes any size.`);
  }
  const query = new URLSearchParams([["name", file.name], ...new FormData($("options"))]);
  const page = await (await call(`v1/report?${query}`, { method: "POST", body: file, signal })).blob();
  URL.revokeObjectURL($("open").href);
  $("report").src = $("open").href = $("download").href = URL.createObjectURL(page);
  $("download").download = `${file.name.replace(/\.[^.]*$/, "")}-report.html`;
  $("result").hidden = false;
  $("download").focus({ preventScroll: true });
  $("drop").scrollIntoView();
}

async function report(chosen) {
  if (!chosen) return;
  file = chosen;
  uploading?.abort();
  const { signal } = (uploading = new AbortController());
  $("result").hidden = true;
  $("file-error").textContent = "";
  $("progress").textContent = `Reading ${file.name}…`;
  await showingErrors("file-error", () => upload(signal));
  if (signal.aborted) return;
  $("progress").textContent = "";
  if ($("file-error").textContent.includes("--")) $("settings").open = true; // the error names an option
}

$("message").addEventListener("input", update);
for (const button of $("examples").querySelectorAll("button")) {
  button.addEventListener("click", () => {
    $("message").value = button.textContent;
    update();
  });
}
$("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  [key, model] = [$("key").value.trim(), null];
  showingErrors("key-error", async () => {
    await connect();
    $("unlock").hidden = true;
    $("message").focus();
    update();
  });
});
$("file").addEventListener("change", () => {
  report($("file").files[0]);
  $("file").value = ""; // so that the same file can be chosen again
});
$("options").addEventListener("submit", (event) => {
  event.preventDefault();
  if (file) report(file);
  else $("file").click();
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("drop").classList.toggle("dragging", type === "dragover");
    if (type === "drop") report(event.dataTransfer.files[0]);
  });
}
connect().then(update, () => {}); // a failure is shown at the first use
