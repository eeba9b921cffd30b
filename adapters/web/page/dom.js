export const $ = (id) => document.getElementById(id);

// Children that are strings become text, never markup: names are safe in them.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function download({ name, content }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
