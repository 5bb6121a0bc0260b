// What every page needs: morphing, and a message whenever a request fails.
const Precedent = {
  toast(message) {
    const toast = document.getElementById("toast");
    toast.textContent = message;
    clearTimeout(this.toastTimer);
    if (message) this.toastTimer = setTimeout(() => toast.replaceChildren(), 10000);
  },

  // Most of a long offer is the same after a save. A control may hold more than its attributes say, so it is checked apart.
  unchanged(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE || old.matches("select, option, textarea") || old.querySelector("input, select, textarea")) return false;
    return old.isEqualNode(fresh) && old.value === fresh.value && old.checked === fresh.checked;
  },

  // isTyped reports whether a form's field has a text that the page did not suggest.
  isTyped: (field) => field.value.trim() !== "" && field.value !== field.defaultValue,

  // holdsUnsaved reports whether a node is or has a control of autosave with something typed in it that is not saved.
  holdsUnsaved(node) {
    const within = (selector) => [...(node?.matches?.(selector) ? [node] : []), ...(node?.querySelectorAll?.(selector) ?? [])];
    return (
      within("[data-field]").some((field) => field.unsaved) ||
      within("form[data-post] input:not([type=hidden])").some(Precedent.isTyped) ||
      within(".set-aside").length > 0
    );
  },

  // Once a morph has left something out, the page is no longer what the server drew, and edits would not fit it.
  diverged: false,
  skip() {
    Precedent.diverged = true;
    return false;
  },

  // What the server no longer has stays on the page while it holds typed text. So does a note, as long as its owner.
  mayRemove(node) {
    if (!node.owner?.isConnected && !Precedent.holdsUnsaved(node)) return true;
    if (!node.owner?.isConnected) node.classList.add("outdated");
    return Precedent.skip();
  },

  // The page owns what has data-keep, and a reply leaves out what has data-same.
  kept: (old, fresh) => old.hasAttribute?.("data-keep") || fresh.hasAttribute?.("data-same"),

  // Morphing keeps focus, a drag under way, open details and text that is typed but not saved.
  morph(target, nodes) {
    return Idiomorph.morph(target, nodes, {
      ignoreActiveValue: document.activeElement?.dataset.saved === undefined,
      callbacks: {
        beforeNodeMorphed: (old, fresh) => !Precedent.kept(old, fresh) && !Precedent.unchanged(old, fresh) && (!old.parentElement?.unsaved || Precedent.skip()),
        beforeNodeRemoved: Precedent.mayRemove,
        beforeAttributeUpdated(name, element) {
          if (name === "open") return false;
          if (element === document.activeElement && ["aria-expanded", "aria-activedescendant"].includes(name) && element.dataset.complete) return false;
          const field = element.closest("select") ?? element;
          return !(field.unsaved && ["value", "checked", "selected", "aria-invalid"].includes(name)) || Precedent.skip();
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
  if (detail.xhr.status === 409 && detail.requestConfig.elt.elements?.version) return; // form_submit.js shows the conflict
  Precedent.toast(type.startsWith("text/plain") ? detail.xhr.responseText : "The server could not answer. Nothing was saved.");
});

document.addEventListener("htmx:sendError", () => Precedent.toast("The server cannot be reached. Nothing was saved."));

document.addEventListener("click", ({ target }) => target.closest?.("[data-back]") && history.back());

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
