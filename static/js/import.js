// On the import page, files are sent as soon as they are chosen, or dropped anywhere.
{
  const form = document.getElementById("import-drop");
  const input = form?.elements.files;
  const send = () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    if (size > input.dataset.most) {
      Precedent.toast(`That is more than ${input.dataset.most >> 20} MB. Import it in parts.`);
      form.reset();
    } else if (input.files.length) {
      form.querySelector("progress").hidden = false;
      form.requestSubmit();
    }
  };
  if (form) {
    input.addEventListener("change", send);
    document.addEventListener("dragover", (event) => {
      event.preventDefault();
      form.classList.add("hovered");
    });
    document.addEventListener("dragleave", () => form.classList.remove("hovered"));
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      form.classList.remove("hovered");
      input.files = event.dataTransfer.files;
      send();
    });
    // After a refusal, or going back to the page, choosing the same file again must count as a change.
    const ready = () => (form.querySelector("progress").hidden = true);
    form.addEventListener("answered", ready);
    window.addEventListener("pageshow", ready);
    input.addEventListener("click", () => (input.value = ""));
  }
}
