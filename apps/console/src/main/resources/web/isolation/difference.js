// How one policy differs from another, entry by entry.

/**
 * @typedef {object} Difference
 * @property {"added" | "removed" | "changed"} kind
 * @property {string} section
 * @property {string} name Empty for a section that is a single value.
 * @property {string[]} details
 */

/**
 * @param {object} before
 * @param {object} after
 * @returns {Difference[]}
 */
export function differences(before, after) {
  return fields(before, after).flatMap(([section, was, is]) => {
    const [old, fresh] = [entries(was), entries(is)];
    return [...new Set([...old.keys(), ...fresh.keys()])].flatMap((name) =>
      compare(section, name, old.get(name), fresh.get(name)),
    );
  });
}

/**
 * @param {string} section
 * @param {string} name
 * @param {unknown} was
 * @param {unknown} is
 * @returns {Difference[]}
 */
function compare(section, name, was, is) {
  const kind = was === undefined ? "added" : is === undefined ? "removed" : "changed";
  /** @type {[string, unknown, unknown][]} */
  const parts = isObject(was ?? is) ? fields(spelt(was), spelt(is)) : [["", was, is]];
  const changed = parts.filter(([, a, b]) => text(a) !== text(b));
  const details = changed
    .filter(([field]) => (field ? field !== "name" : name === ""))
    .map(([field, a, b]) => {
      const values = kind === "changed" ? `${text(a)} → ${text(b)}` : text(a ?? b);
      return field ? `${field}: ${values}` : values;
    });
  return changed.length > 0 ? [{ kind, section, name, details }] : [];
}

/**
 * @param {object} a
 * @param {object} b
 * @returns {[string, unknown, unknown][]}
 */
function fields(a, b) {
  const names = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...names].map((name) => [name, Reflect.get(a, name), Reflect.get(b, name)]);
}

/**
 * A section's entries by name. A pin has none, so it goes by its addresses.
 * @param {unknown} section
 * @returns {Map<string, unknown>}
 */
function entries(section) {
  if (!Array.isArray(section)) {
    return new Map([["", section ?? undefined]]);
  }
  return new Map(section.map((entry) => [text(entry?.name ?? entry?.addresses ?? entry), entry]));
}

/** @param {unknown} value */
function isObject(value) {
  return typeof value === "object" && value !== null;
}

/** @param {unknown} value */
function text(value) {
  return (Array.isArray(value) ? value.join(", ") : String(value ?? "")) || "none";
}

/** @param {unknown} entry A rule with a list of one service is stored with `service`. */
function spelt(entry) {
  const { services, ...rest } = /** @type {{services?: unknown}} */ (entry ?? {});
  return Array.isArray(services) && services.length === 1
    ? { ...rest, service: services[0] }
    : (entry ?? {});
}
