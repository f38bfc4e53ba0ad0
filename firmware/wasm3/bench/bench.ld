/* A Cortex-M3 with room for any engine. bench/engines/emulator.ts maps the same two regions. */
MEMORY {
  flash (rx) : ORIGIN = 0x08000000, LENGTH = 256K
  ram (rw) : ORIGIN = 0x20000000, LENGTH = 256K
}

ENTRY(bench_reset)

SECTIONS {
  .text : { *(.text*) *(.rodata*) . = ALIGN(4); } > flash
  .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > ram AT > flash
  data_image = LOADADDR(.data);
  core_flash_end = data_image + SIZEOF(.data);
  .bss : { *(.bss*) *(COMMON) . = ALIGN(8); heap_start = .; core_ram_end = .; } > ram
  /DISCARD/ : { *(.ARM.exidx*) }
}
