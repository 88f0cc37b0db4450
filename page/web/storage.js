// Preferences that outlast a visit. A sandbox may forbid them, and the page works all the same.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`queens.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(name: string, value: string) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(`queens.${name}`, value);
  } catch {
    // It holds for this visit only.
  }
}
