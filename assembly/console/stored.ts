// The marks that compiler/asc/stored-fields.ts looks for. They run no code: these are their types.

type Mark = (target: unknown, name?: string) => void;

/** The static fields of this class are kept when the power is off. */
export declare function stored(target: unknown): void;

/** Like `stored`, with more room than 128 bytes: at most 480. Never make the number smaller. */
export declare function storedIn(bytes: i32): Mark;

/** This stored field had another name before, and keeps the value that it had then. */
export declare function wasCalled(name: string): Mark;

/** This stored field lay so many bytes into the block, when the cart still had a block of its own. */
export declare function wasAt(offset: i32): Mark;
