// Conveniences: copying, examples, rich paste and the time zone. Every page works without them.
import "./live.js";
import "./drafts.js";
import "./outbox.js";
import "./character.js";

async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, and the old way needs a box that is shown and selected.
    const folded = box.closest("details:not([open])");
    if (folded) folded.open = true;
    box.focus({ preventScroll: true });
    box.setSelectionRange(0, box.value.length);
    const copied = document.execCommand("copy");
    if (folded && copied) folded.open = false;
    return copied;
  }
}
// One listener for all, since a live part of the page brings new buttons.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const label = (button.dataset.label ??= button.textContent);
  const copied = await copy(document.getElementById(button.dataset.copy));
  button.textContent = copied ? button.dataset.done : button.dataset.failed;
  if (copied) button.focus();
  button.addEventListener("blur", () => (button.textContent = label), { once: true });
});

for (const example of document.querySelectorAll("[data-example]")) {
  example.addEventListener("click", () => {
    const box = document.getElementById(example.dataset.example);
    box.value = [box.value.trim(), example.textContent].filter(Boolean).join("\n");
    box.focus();
  });
}

// The clipboard's HTML is only passed on to the server. It is never put into the page.
for (const box of document.querySelectorAll("[data-rich]")) {
  const html = document.getElementById(box.dataset.rich);
  const status = document.getElementById(`${box.dataset.rich}-status`);
  let pasted = "";
  let partly = false;
  box.addEventListener("paste", (event) => {
    const rich = event.clipboardData.getData("text/html");
    const whole = box.selectionEnd - box.selectionStart === box.value.length;
    [pasted, partly] = [whole ? rich : "", Boolean(rich) && !whole];
  });
  box.addEventListener("input", () => {
    const lost = box.value && (html.value || partly || status.textContent === status.dataset.lost);
    status.textContent = pasted ? status.dataset.kept : lost ? status.dataset.lost : "";
    [html.value, pasted, partly] = [pasted, "", false];
  });
}

for (const box of document.querySelectorAll("[data-own-zone]")) {
  if (box.value === "UTC") box.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
