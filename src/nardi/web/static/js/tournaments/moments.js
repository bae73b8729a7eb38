// Converts between the server's timestamps and a `datetime-local` field, which is in the reader's time zone.

/**
 * Return a field's value as a timestamp, or null if it is empty.
 * @param {string | undefined} text
 */
export const fromField = (text) => (text ? new Date(text).toISOString() : null);

/**
 * Return a timestamp as a field's value.
 * @param {string | null} when
 */
export function toField(when) {
  if (!when) return "";
  const date = new Date(when);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
