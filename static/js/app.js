// What every page needs: morphing, and a message whenever a request fails.
const Precedent = {
  toast(message) {
    const toast = document.getElementById("toast");
    toast.textContent = message;
    clearTimeout(this.toastTimer);
    if (message) this.toastTimer = setTimeout(() => toast.replaceChildren(), 10000);
  },

  // Morphing keeps focus, a drag under way, open details and text that is typed but not saved.
  morph(target, nodes) {
    return Idiomorph.morph(target, nodes, {
      ignoreActiveValue: document.activeElement?.dataset.saved === undefined,
      callbacks: {
        beforeNodeMorphed: (old) => !old.hasAttribute?.("data-keep") && !old.parentElement?.unsaved,
        beforeNodeRemoved: (old) => !old.owner?.isConnected,
        beforeAttributeUpdated(name, element) {
          if (name === "open") return false;
          if (element === document.activeElement && ["aria-expanded", "aria-activedescendant"].includes(name) && element.dataset.complete) return false;
          const field = element.closest("select") ?? element;
          return !(field.unsaved && ["value", "checked", "selected", "aria-invalid"].includes(name));
        },
      },
    });
  },
};

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap: (style, target, fragment) => style === "morph" && Precedent.morph(target, fragment.children),
});

// A reply in HTML is shown whatever its status. One in plain text is a message.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status < 400) return;
  const type = detail.xhr.getResponseHeader("Content-Type") ?? "";
  detail.shouldSwap = type.startsWith("text/html") && detail.xhr.status < 500;
  detail.isError = false;
  if (detail.shouldSwap) return;
  Precedent.toast(type.startsWith("text/plain") ? detail.xhr.responseText : "The server could not answer. Nothing was saved.");
});

document.addEventListener("htmx:sendError", () => Precedent.toast("The server cannot be reached. Nothing was saved."));

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
