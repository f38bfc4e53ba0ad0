/* Code goes in flash, except what program.c marks for RAM. */
MEMORY {
  FLASH : ORIGIN = 0x08000000, LENGTH = 30K
  RAM : ORIGIN = 0x20000000, LENGTH = 10K
}
ENTRY(reset)
SECTIONS {
  .data : { KEEP(*(.vectors)) *(.ram_code) *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
  .text : { *(.text*) *(.rodata*) } > FLASH
  .noinit (NOLOAD) : { *(.noinit) stack_limit = .; } > RAM
}
