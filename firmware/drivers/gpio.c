#include "gpio.h"
#include "board.h"

void gpio_start(void) {
  // Buttons may sit on JTAG pins. SWJ_CFG reads back undefined, so the register is written whole.
  AFIO->MAPR = AFIO_MAPR_SWJ_CFG_JTAGDISABLE | (UART_IS_REMAPPED ? AFIO_MAPR_USART1_REMAP : 0);
#define SET_UP(index, levels, low_modes, high_modes)                                               \
  gpio_port(index)->ODR = levels;                                                                  \
  gpio_port(index)->CRL = low_modes;                                                               \
  gpio_port(index)->CRH = high_modes;
  FOR_EACH_PORT(SET_UP)
}
