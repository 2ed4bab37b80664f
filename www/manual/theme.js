// Takes the theme that was chosen in the app.
{
  /** @typedef {{ localStorage: Record<string, string | undefined>, document: { documentElement: { dataset: Record<string, string> } } }} Page */
  const page = /** @type {Page} */ (/** @type {unknown} */ (globalThis));
  const theme = page.localStorage["beamlab.theme"];
  if (theme) page.document.documentElement.dataset.theme = theme;
}
