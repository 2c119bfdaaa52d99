// What the pupil's and the teacher's halves share. Users' text only ever enters the page as text nodes.
import { LABELS } from "./labels.js";

export const $ = (selector) => document.querySelector(selector);
export const chosen = (name) => $(`[name=${name}]:checked`).value;
export const say = (key) => LABELS[key][chosen("language") === "ja" ? 1 : 0];

export function onChoice(name, listener) {
  for (const input of document.getElementsByName(name)) input.addEventListener("change", listener);
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The body of the server's answer; or null, with the trouble on show unless the request was called off. */
export async function post(path, body, signal) {
  let answer = null;
  let trouble = "";
  try {
    const response = await fetch(path, { method: "POST", body, signal });
    const text = await response.text();
    if (response.ok) answer = text;
    else trouble = response.status === 413 ? `${say("tooLarge")} (${text})` : text;
  } catch {
    trouble = say("unreachable");
  }
  if (signal.aborted) return null;
  Object.assign($("#trouble"), { textContent: trouble, hidden: !trouble });
  return answer;
}
