/* The core. compiler/link/ adds the pieces, the operations and the carts after it.
   The regions CODE, SAVES and RAM, and some numbers, generated from the board's description. */
INCLUDE memory.ld

ENTRY(reset_handler)

PHDRS
{
  data PT_LOAD;
  text PT_LOAD;
}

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
  } > RAM AT > CODE :data
  data_image = LOADADDR(.data);

  .text : {
    *(.text .text.*)
    *(SORT_BY_ALIGNMENT(.rodata*))
    . = ALIGN(4);
  } > CODE :text

  core_flash_end = .;

  .bss (NOLOAD) : {
    /* Start-up leaves this alone, so it outlives a restart. */
    *(.noinit)
    . = ALIGN(4);
    /* It clears from here to the end of the pieces' variables, which follow. */
    bss_start = .;
    *(SORT_BY_ALIGNMENT(.bss*))
    . = ALIGN(4);
    core_ram_end = .;
  } > RAM AT > RAM :NONE

  /DISCARD/ : { *(.ARM.exidx*) }
}

save_pages = ORIGIN(SAVES);
panel_settings = data_start + PANEL_SETTINGS_OFFSET;
