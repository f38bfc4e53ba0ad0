/** The Debian packages that the tests need, each with the programs that we call from it. */
export const SYSTEM_PACKAGES: Readonly<Record<string, readonly string[]>> = {
  gcc: ["cc", "gcc"],
  "libc6-dev": [],
  "gcc-arm-none-eabi": ["arm-none-eabi-"],
  "libnewlib-arm-none-eabi": [],
  "libunicorn-dev": [],
  "chromium-headless-shell": ["chromium-headless-shell"],
  "firefox-esr": ["firefox-esr"],
  "clang-format": ["clang-format"],
  clang: ["clang"],
  lld: ["wasm-ld"],
  "wasi-libc": [],
  "libclang-rt-dev-wasm32": [],
  cppcheck: ["cppcheck"],
  openocd: ["openocd"],
  "stlink-tools": ["st-flash"],
  wabt: ["wasm2c", "wat2wasm"],
};

export function debianPackageOf(tool: string): string | undefined {
  return Object.keys(SYSTEM_PACKAGES).find((name) =>
    SYSTEM_PACKAGES[name].some((prefix) => tool.startsWith(prefix)),
  );
}
