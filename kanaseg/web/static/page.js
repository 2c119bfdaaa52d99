import { $, chosen, onChoice, say } from "./common.js";
import "./pupil.js";
import "./teacher.js";

function translate() {
  document.documentElement.lang = chosen("language");
  document.title = `${say("title")} · kanaseg`;
  for (const labelled of document.querySelectorAll("[data-label]")) labelled.textContent = say(labelled.dataset.label);
}

function enter() {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== chosen("room");
}

onChoice("language", translate);
onChoice("room", enter);
for (const button of document.querySelectorAll(".print")) button.onclick = () => print();
translate();
enter();

const settings = await (await fetch("api/settings")).json();
if (settings.hints) for (const box of [$("#hints"), $("#reportHints")]) box.checked = box.disabled = true;
$(`[name=language][value=${settings.language ?? (navigator.language.startsWith("ja") ? "ja" : "en")}]`).click();
