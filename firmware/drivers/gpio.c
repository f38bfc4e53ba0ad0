#include "gpio.h"

#define PINS_PER_REGISTER 8U
#define MODE_BITS 4U
#define MODE_MASK 0xFU

void gpio_start(void) {
  RCC->APB2ENR |= RCC_APB2ENR_AFIOEN | RCC_APB2ENR_IOPAEN | RCC_APB2ENR_IOPBEN;
  // Three buttons sit on JTAG pins. SWJ_CFG reads back undefined, so the register is written whole.
  AFIO->MAPR = AFIO_MAPR_SWJ_CFG_JTAGDISABLE | AFIO_MAPR_USART1_REMAP;
}

void gpio_configure(Pin pin, PinMode mode, bool high) {
  gpio_write(pin, high);
  GPIO_TypeDef *port = gpio_port_of(pin);
  volatile uint32_t *modes = pin % PINS_PER_PORT < PINS_PER_REGISTER ? &port->CRL : &port->CRH;
  uint32_t shift = pin % PINS_PER_REGISTER * MODE_BITS;
  *modes = (*modes & ~(MODE_MASK << shift)) | (uint32_t)mode << shift;
}
