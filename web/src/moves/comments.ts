/** The commands that Riverrook keeps in comments, as a reader should see them. */

const SIGNATURE = /\[%review[^\]]*\]/g;
const UNREAD = /\[%unread\s+(?:variation\s+)?\w+\s+([^\]]*)\]/g;

function unescaped(text: string): string {
  return text.replace(/&#(\d{1,3});/g, (_, code: string) => String.fromCharCode(Number(code)));
}

/** A comment without a review's signature, and with any unread text under `label`. */
export function shownComment(comment: string | undefined, label: string): string {
  const shown = comment?.replace(SIGNATURE, '').replace(UNREAD, (_, text: string) => `${label} ${unescaped(text)}`);
  return shown?.trim() ?? '';
}
