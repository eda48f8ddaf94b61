// What each of the user's actions does.

import { $, reconnect, server } from "./calls.js";
import { update } from "./message.js";
import { choose, noteTyping, report, resume } from "./upload.js";

function onTyping() {
  noteTyping();
  update();
}

$("message").addEventListener("input", onTyping);
for (const button of $("examples").querySelectorAll("button")) {
  button.addEventListener("click", () => {
    $("message").value = button.textContent;
    onTyping();
  });
}

server.addEventListener("locked", () => {
  if (!$("unlock").hidden) return;
  $("unlock").hidden = false;
  if (!$("message").value) $("key").focus(); // never from under someone's typing
});
server.addEventListener("back", () => {
  const hadFocus = $("unlock").contains(document.activeElement);
  $("unlock").hidden = true;
  if (hadFocus) {
    $("message").focus();
    $("message").scrollIntoView({ block: "center" });
  }
  $("key-error").textContent = "";
  update();
  resume();
});
$("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  reconnect($("key").value.trim()).catch((error) => ($("key-error").textContent = error.message));
});

$("file").addEventListener("change", () => {
  choose([...$("file").files]);
  $("file").value = ""; // so that the same file can be chosen again
});
$("options").addEventListener("submit", (event) => {
  event.preventDefault();
  report();
});
$("options").elements.sheet.addEventListener("change", () => {
  for (const select of $("options").querySelectorAll("[data-from=columns]")) select.value = ""; // they were another sheet's
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const { types, files, items } = event.dataTransfer;
    if (!types.includes("Files")) return;
    event.preventDefault();
    $("drop").classList.toggle("dragging", type === "dragover");
    if (type === "drop") choose([...files], [...items].some((item) => item.webkitGetAsEntry()?.isDirectory));
  });
}
reconnect().catch(() => {}); // a failure is shown at the first use
