import { UserError } from "../../../compiler/user-error.ts";
import { type Images, IMAGES_PATH, type LatestImages } from "./protocol.ts";

/** Far longer than any build. */
const PATIENCE_MS = 120_000;

/** The images of the source as it is saved now. It waits for a build, and refuses if there is none. */
export async function latestImages(): Promise<Images> {
  const answer: LatestImages = await fetch(IMAGES_PATH, {
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((response) => response.json())
    .catch(() => {
      throw new UserError(
        "The server has stopped, so this page may hold an old game. Start the server again.",
      );
    });
  if ("images" in answer) return answer.images;
  throw new UserError(`The build failed. Mend the source and save it.\n\n${answer.error}`);
}
