// What the server of `npm start` and the page say to each other.

/** Gives a BuildStatus at once. */
export const STATUS_PATH = "/status";

export interface BuildStatus {
  /** Names the last build that worked. */
  build: string;
  /** The compiler's messages, if the newest build failed. */
  error?: string;
  isBuilding: boolean;
}

/** What a server writes into the page that it sends. A page from a file has none of it. */
export interface ServerFacts {
  /** The build that the page came from, if the server watches the source. */
  build?: string;
}

export function fromServer(name: keyof ServerFacts): string | undefined {
  return document.querySelector<HTMLMetaElement>(`meta[name=${name}]`)?.content;
}
