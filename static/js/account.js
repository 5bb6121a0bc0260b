document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-reveal]")) target.form.elements.password.type = target.checked ? "text" : "password";
});

document.addEventListener("click", ({ target }) => {
  const field = document.getElementById(target.dataset?.copy ?? "");
  if (!field) return;
  field.select();
  // navigator.clipboard is missing on plain HTTP, which an office network may well use.
  if (document.execCommand("copy")) target.textContent = "Copied";
});
