// Finds a fumen in what people paste: a link, a line of chat or Markdown, a wrapped mail.

/** Its letter says only how a viewer shows it: `v` to edit, `m` on a phone, `d` or `D` as a list. */
const FUMEN = /[vmd]\s*1\s*1\s*([05])\s*@([A-Za-z0-9+/?\s]*)/i;
/** The words of a Markdown link, which may be its address cut short. */
const LINK_WORDS = /\[[^[\]]*\](?=\([^\s()[\]]*11[05]@)/g;
const ESCAPED = /%\s*([2-7])\s*([0-9a-f])/gi;
const MAIL_QUOTES = /^(?:[ \t]?>)+/gm;
const INVISIBLE = /\p{Cf}/gu;
const MOST_PARTS_TRIED = 100;

export interface FoundFumen {
  version: string;
  /** Its digits, up to each place where it may end, the shortest first. */
  endings: string[];
}

export function findFumen(text: string): FoundFumen | undefined {
  const plain = text
    .replace(INVISIBLE, "")
    .replace(MAIL_QUOTES, "")
    .replace(ESCAPED, (_, high, low) => String.fromCharCode(parseInt(high + low, 16)))
    .replace(LINK_WORDS, "");
  const [, lastDigit, digits] = FUMEN.exec(plain) ?? [];
  if (!lastDigit) return undefined;
  // A space may end it, or be where it was wrapped. Words are made of the same letters as it is.
  const parts = digits.replaceAll("?", "").trim().split(/\s+/);
  const endings = parts.slice(0, MOST_PARTS_TRIED).map((_, n) => parts.slice(0, n + 1).join(""));
  if (parts.length > MOST_PARTS_TRIED) endings.push(parts.join(""));
  return { version: `11${lastDigit}`, endings };
}
