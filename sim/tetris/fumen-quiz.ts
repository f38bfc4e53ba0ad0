// A fumen's comment may carry its pieces, as a quiz: `#Q=[hold](current)next`.
import { UserError } from "../../compiler/user-error.ts";
import { quote } from "../console/script/words.ts";

const IS_QUIZ = /^\s*#\s*Q\s*=/i;
/** With its spaces taken out. A remark or the next quiz may follow a semicolon. */
const QUIZ = /^#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]*)(?:;|$)/;
/** Pieces in unbroken capitals end plainly enough at a word in small letters. */
const BEFORE_REMARK = /^#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]+)\s+\p{L}\p{Ll}/u;

/**
 * The letters of the pieces, and none if the comment is no quiz. A held piece is dealt first, which
 * leaves the player the same choices. A UserError's message follows the words "the fumen".
 */
export function piecesOfQuiz(comment: string): string[] {
  if (!IS_QUIZ.test(comment)) return [];
  const quiz = QUIZ.exec(comment.replace(/\s/g, "").toUpperCase()) ?? BEFORE_REMARK.exec(comment);
  if (quiz) return [...quiz.slice(1).join("")];
  throw new UserError(
    `has a quiz that cannot be read, ${quote(comment)}. Mend its comment, as in "#Q=[](T)SZ", ` +
      `or give its pieces in a script's "pieces" line`,
  );
}
