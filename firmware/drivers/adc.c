#include "adc.h"
#include "board.h"
#include "clock.h"
#include "stm32f103.h"

#define READINGS_PER_AXIS 32U
#define FNV_PRIME 0x01000193U

// PA0 to PA7 are the channels 0 to 7, so these pins' numbers are their channels too.
static const Pin axes[] = JOYSTICK_PINS;

// It is left uncalibrated and at its shortest sampling time, since only the noise is wanted.
void adc_start(void) {
  RCC->APB2ENR |= RCC_APB2ENR_ADC1EN;
  for (uint32_t axis = 0; axis < sizeof axes; axis++)
    gpio_configure(axes[axis], PIN_ANALOG, false);
  ADC1->CR2 = ADC_CR2_ADON;
}

uint32_t adc_noise(void) {
  uint32_t hash = 0;
  for (uint32_t reading = 0; reading < READINGS_PER_AXIS * sizeof axes; reading++) {
    ADC1->SQR3 = axes[reading % sizeof axes];
    ADC1->CR2 = ADC_CR2_ADON; // setting it again starts a conversion
    if (!clock_wait_for(&ADC1->SR, ADC_SR_EOC))
      break;
    hash = (hash ^ ADC1->DR) * FNV_PRIME;
  }
  return hash;
}
