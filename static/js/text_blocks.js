// Inserts a text block into the text whose [data-insert] button opened the menu: below the line that the caret was in,
// or else at the end.
(() => {
  let field = null;

  document.addEventListener("focusout", ({ target }) => {
    if (target.matches(".letter-text textarea")) target.caret = target.selectionEnd;
  });

  function insert(block) {
    const { value } = field;
    const lineEnd = value.indexOf("\n", field.caret ?? value.length);
    const [before, after] = lineEnd < 0 ? [value, ""] : [value.slice(0, lineEnd), value.slice(lineEnd)];
    // An item joins the list above it. Anything else is a paragraph of its own.
    const joinsList = block.startsWith("- ") && /(^|\n)- .*$/.test(before);
    const head = before.trim() ? before.trimEnd() + (joinsList ? "\n" : "\n\n") + block : block;
    field.value = head + after;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.focus();
    field.setSelectionRange(head.length, head.length);
    Precedent.autosave.saveField(field);
  }

  document.addEventListener("click", ({ target }) => {
    field = target.closest("[data-insert]")?.closest(".letter-text").querySelector("textarea") ?? field;
    const button = target.closest("[data-block]");
    if (!button || !field) return;
    button.closest("[popover]").hidePopover();
    insert(button.dataset.block);
  });
})();
