// The imports that paint at once.
#pragma once

#include "contract.h"
#include <stdint.h>

void import_fill(const FillArguments *call);
void import_cell(const CellArguments *call);
void import_glyph(const GlyphArguments *call);
void import_border(const BorderArguments *call);
void import_bitmap(const BitmapArguments *call);

// The bits of a bitmap that is not empty. If they are not all in the cart's memory, the cart stops.
const uint8_t *imports_bits_of(const BitmapArguments *call);
