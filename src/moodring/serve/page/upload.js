// From a chosen file to its report.

import { $, Failure, call, describeModel } from "./calls.js";

const form = $("options");
let file = null, uploading = null, held = false, typed = false;

const field = (flag) => form.elements[flag.replace(/^no-/, "").replaceAll("-", "_")];
const titled = (input) => `“${input.closest("label").querySelector("span").textContent}”`;

// The server's messages name the command's flags, where this page has fields.
function reworded(message) {
  const naming = (words) => (all, flag, value) => (field(flag) ? words(titled(field(flag)), value, field(flag).options) ?? all : all);
  return message
    .replace(/give --([a-z-]+).*$/s, naming((title, _, isList) => isList && `choose under ${title}`))
    .replace(/(?:give|as in) --([a-z-]+) ([\w-]+)$/, naming((title, value) => `put ${value} under ${title}`))
    .replace(/(?<!\S)--([a-z-]+)/g, naming((title) => title));
}

// Opens the options at the fields that a message names.
function pointAt(message) {
  const named = [...message.matchAll(/(?<!\S)--([a-z-]+)/g)].map(([, flag]) => field(flag)).filter(Boolean);
  for (const label of form.querySelectorAll("label")) label.classList.toggle("wanted", named.includes(label.control));
  $("settings").open = named.length > 0;
}

function offer(lists) {
  for (const select of form.querySelectorAll("[data-from]")) {
    const names = lists[select.dataset.from] ?? [], chosen = select.value;
    select.replaceChildren(new Option("automatic", ""), ...names.filter(Boolean).map((name) => new Option(name, name, false, name === chosen)));
    select.closest("label").hidden = names.length < 2;
  }
}

function say({ progress = "", error = "" }) {
  $("progress").textContent = progress;
  $("file-error").textContent = error;
}

// Sending a changed file fails as if the server were down or, in Firefox, gives it the wrong length.
async function checkUnchanged() {
  let size = 0;
  try {
    const reader = file.stream().getReader();
    for (let piece; (piece = (await reader.read()).value); ) size += piece.length;
  } catch {
    size = -1;
  }
  if (size !== file.size) throw new Failure(`${file.name} has changed or moved since you chose it. Choose it again.`);
}

async function send(signal) {
  const { limits } = await describeModel(signal);
  if (file.size > limits.upload_bytes) {
    throw new Failure(`This file is over the limit of ${limits.upload_bytes / 2 ** 20} MiB. The command moodring report takes any size.`);
  }
  await checkUnchanged();
  const query = new URLSearchParams([["name", file.name], ["details", "true"], ...new FormData(form)]);
  return call(`v1/report?${query}`, { method: "POST", body: file, signal }).catch((error) => {
    // The server answered a moment ago. Sending the file again unasked could go on for ever.
    throw error.passes ? new Failure(`${file.name} could not be sent. Choose it again.`) : error;
  });
}

function showReport({ html, notes = [] }) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const notice of page.querySelectorAll("p.notice, .notice p")) notice.textContent = `${reworded(notice.textContent.replace(/\.$/, ""))}.`;
  URL.revokeObjectURL($("open").href);
  const blob = new Blob(["<!doctype html>\n", page.documentElement.outerHTML], { type: "text/html" });
  $("report").src = $("open").href = $("download").href = URL.createObjectURL(blob);
  $("download").download = `${file.name.replace(/\.[^.]*$/, "")}-report.html`;
  $("result").hidden = false;
  say({ progress: [`The report on ${file.name} is ready.`, ...notes.map(reworded)].join("\n") });
}

function begin() {
  uploading?.abort();
  [uploading, held, typed] = [new AbortController(), false, false];
  $("result").hidden = true;
  return uploading.signal;
}

function reveal() {
  if (!typed) $("drop").scrollIntoView();
}

export async function report({ unasked = false } = {}) {
  const signal = begin();
  typed = unasked;
  say({ progress: `Reading ${file.name}…` });
  reveal();
  try {
    const answer = await send(signal);
    offer(answer);
    pointAt("");
    showReport(answer);
  } catch (error) {
    if (signal.aborted) return;
    held = error.passes;
    if (error.answer?.columns || error.answer?.sheets) offer(error.answer);
    say({ error: reworded(error.message) });
    pointAt(error.message);
  }
  $("settings").hidden = false;
  reveal();
}

// `isFolder` is known only of what is dropped.
export function choose(files, isFolder = false) {
  if (!files.length) return;
  form.reset();
  offer({});
  Object.assign($("settings"), { hidden: true, open: false });
  if (files.length === 1 && !isFolder) {
    [file] = files;
    return report();
  }
  begin();
  const what = files.length > 1 ? `These are ${files.length} files. Give one at a time, or zip them` : `${files[0].name} is a folder. Zip it`;
  say({ error: `${what}, and give the zip.` });
  reveal();
}

// The file that waited for the server, or for its key, is sent now.
export function resume() {
  if (held) report({ unasked: true });
}

// From now on, the report leaves the view where it is.
export function noteTyping() {
  typed = true;
}
