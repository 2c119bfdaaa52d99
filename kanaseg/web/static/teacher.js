// The class report. The server writes it as a whole page, which is shown here in a shadow tree and saved as it is.
import { $, chosen, onChoice, post, say } from "./common.js";

const shadow = $("#report").attachShadow({ mode: "open" });
let files = [];
let request = new AbortController();

async function report() {
  if (!files.length) return;
  request.abort();
  const { signal } = (request = new AbortController());
  const form = new FormData();
  form.set("language", chosen("language"));
  form.set("hints", $("#reportHints").checked);
  for (const file of files) form.append("files", file);
  $("#progress").textContent = say("checking");
  const markup = await post("api/report", form, signal);
  if (signal.aborted) return;
  $("#progress").textContent = "";
  for (const part of document.querySelectorAll(".ready")) part.hidden = !markup;
  if (!markup) return;
  const page = new DOMParser().parseFromString(markup, "text/html");
  shadow.replaceChildren(page.querySelector("style"), page.querySelector(".report"));
  URL.revokeObjectURL($("#save").href);
  $("#save").href = URL.createObjectURL(new Blob([markup], { type: "text/html" }));
}

/** A dropped file, or the files of a dropped folder. */
async function filesOf(entry) {
  if (entry.isFile) return [new File([await new Promise((done, fail) => entry.file(done, fail))], entry.fullPath.slice(1))];
  const reader = entry.createReader();
  const found = [];
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const inner of some) found.push(...(await filesOf(inner)));
  }
  return found;
}

function take(given) {
  files = given;
  $("[name=room][value=teacher]").click();
  report();
}

$("#choose").onclick = () => $("#files").click();
$("#files").onchange = ({ target }) => {
  take([...target.files]);
  target.value = ""; // so that the same files can be chosen again
};
shadow.addEventListener("click", (event) => {
  const link = event.target.closest("a"); // a link cannot find its own way in a shadow tree, and must not leave the page
  if (!link) return;
  event.preventDefault();
  if (link.hash) shadow.querySelector(link.hash).scrollIntoView();
  else open(link.href, "_blank", "noreferrer");
});
$("#reportHints").onchange = report;
onChoice("language", report);

const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault());
addEventListener("drop", async (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => (item.webkitGetAsEntry() ? filesOf(item.webkitGetAsEntry()) : [item.getAsFile()]));
  take((await Promise.all(found)).flat());
});
