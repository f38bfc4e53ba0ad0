/** What a watching server tells the page after each build. */
export interface BuildStatus {
  /** Names the last build that worked. */
  build: string;
  /** The compiler's messages, if the newest build failed. */
  error?: string;
}
