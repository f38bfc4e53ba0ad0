/** See calls.d.ts. The file's name is the import's module. */
export declare function memoryBytes(): usize;
export declare function powerUpSeed(): i32;
