/* The regions CODE, SAVES and RAM, and some numbers, generated from the board's description. */
INCLUDE memory.ld

ENTRY(reset_handler)

/* The link fails unless at least this much RAM is left for the stack beside the largest cart.
   The deepest calls are those of a cart that draws in its top-level code. */
MIN_STACK_BYTES = 896;

PHDRS
{
  data PT_LOAD;
  text PT_LOAD;
  cart PT_LOAD;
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

  /* An image has its cart in place of this erased word. */
  .cart : {
    cart_flash = .;
    LONG(0xFFFFFFFF)
  } > CODE :cart

  .bss (NOLOAD) : {
    *(SORT_BY_ALIGNMENT(.bss*))
    . = ALIGN(4);
    bss_end = .;
    /* Start-up leaves this alone, so it outlives a restart. */
    *(.noinit)
    . = ALIGN(4);
    cart_ram = .;
    /* An image's ELF file has these where its own cart puts them. */
    cart_globals = .;
    cart_memory = .;
    stack_limit = .;
  } > RAM AT > RAM :NONE

  /DISCARD/ : { *(.ARM.exidx*) }
}

stack_top = ORIGIN(RAM) + LENGTH(RAM);
save_pages = ORIGIN(SAVES);
panel_settings = data_start + PANEL_SETTINGS_OFFSET;

ASSERT(cart_ram + CART_RAM_BYTES + MIN_STACK_BYTES <= stack_top, "the console takes the cart's RAM")
