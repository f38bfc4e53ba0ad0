/* The regions CODE, SAVES and RAM, generated from the board's description. */
INCLUDE memory.ld

ENTRY(reset_handler)

/* The link fails unless at least this much RAM is left for the stack. */
MIN_STACK_BYTES = 1K;

SECTIONS
{
  /* Everything that start-up copies to RAM. It comes first in both memories, so that one vector
     table serves at the start of flash for the reset, and at the start of RAM afterwards. */
  .data : {
    data_start = .;
    KEEP(*(.vectors))
    *(.ram_code)
    *(.data .data.*)
    . = ALIGN(4);
    data_end = .;
  } > RAM AT > CODE
  data_image = LOADADDR(.data);

  .text : {
    *(.text .text.*)
    *(.rodata .rodata.*)
    . = ALIGN(4);
  } > CODE

  .bss (NOLOAD) : {
    bss_start = .;
    *(SORT_BY_ALIGNMENT(.bss*))
    . = ALIGN(4);
    bss_end = .;
    /* Start-up leaves this alone, so it outlives a restart. */
    *(.noinit)
    stack_limit = .;
  } > RAM AT > RAM

  /DISCARD/ : { *(.ARM.exidx*) }
}

stack_top = ORIGIN(RAM) + LENGTH(RAM);
panel_settings = data_start + 0x1C;
save_pages = ORIGIN(SAVES);

ASSERT(stack_limit + MIN_STACK_BYTES <= stack_top, "too little RAM is left for the stack")
