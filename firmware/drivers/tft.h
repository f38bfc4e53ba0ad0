// The ST7735 and the ST7789, which share every command used here.
#pragma once

#include <stdint.h>

// What differs between modules of one panel. boards/picture-flags.ts writes it into the image.
typedef struct {
  uint8_t column_offset, row_offset, orientation, inversion_command;
  uint32_t spi_hz;
} PanelSettings;
extern const PanelSettings panel_settings;

// Resets and sets up the panel, which takes 241 ms. It stays dark, as its memory holds noise.
void tft_wake(void);

// Shows the picture.
void tft_light(void);

// The bytes that spi_send sends next fill this rectangle of panel pixels, row by row.
void tft_open_window(uint32_t x, uint32_t y, uint32_t width, uint32_t height);
