// On the page for a new offer, the briefing fills in the fields that the lead has left alone, and may come as a file.
{
  const form = document.getElementById("new-offer");

  function fill() {
    const read = new Map([...form.querySelectorAll("[data-fills]")].map((data) => [data.dataset.fills, data.value]));
    for (const field of form.elements) {
      if (field.typed || (field.value && field.value !== field.filled)) continue;
      if (!read.has(field.name) && !field.filled) continue;
      field.value = field.filled = read.get(field.name) ?? "";
      field.classList.toggle("filled", field.value !== "");
    }
  }

  async function read(file) {
    const { most } = document.getElementById("briefing-file").dataset;
    if (!file) return;
    if (file.size > most) return Precedent.toast(`That file has more than ${most >> 20} MB. Paste its text instead.`);
    const type = /\.eml$/i.test(file.name) ? "message/rfc822" : "text/plain";
    const reply = await Precedent.request("/offers/new/briefing", { body: new Blob([file], { type }) });
    if (reply.status !== 200) return Precedent.toast(reply.text);
    const { briefing } = form.elements;
    // Through the editing command, Undo brings back what the field held.
    briefing.select();
    if (!document.execCommand("insertText", false, reply.text)) briefing.value = reply.text;
    briefing.scrollTop = 0;
    briefing.dispatchEvent(new Event("input", { bubbles: true }));
  }

  if (form) {
    fill();
    form.addEventListener("htmx:afterRequest", fill);
    form.addEventListener("input", ({ target }) => {
      target.typed = true;
      target.classList.remove("filled");
    });
    form.addEventListener("change", async ({ target }) => {
      if (target.id !== "briefing-file") return;
      await read(target.files[0]);
      target.value = "";
    });
    const hasFiles = (event) => event.dataTransfer.types.includes("Files");
    document.addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      form.classList.add("hovered");
    });
    document.addEventListener("dragleave", () => form.classList.remove("hovered"));
    document.addEventListener("drop", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      form.classList.remove("hovered");
      read(event.dataTransfer.files[0]);
    });
  }
}
