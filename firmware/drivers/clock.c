#include "clock.h"
#include "board.h"
#include "stm32f103.h"
#include "watchdog.h"

#define TOP_HZ 72000000U
#define HSI_HZ 8000000U
// The PLL gets only half of the internal oscillator's rate, and multiplies by 16 at most.
#define FALLBACK_INPUT_HZ (HSI_HZ / 2)
#define FALLBACK_HZ (FALLBACK_INPUT_HZ * 16)
#define PLL_MULTIPLIER(factor) (((factor)-2U) << RCC_CFGR_PLLMULL_Pos)

// A crystal typically starts in 2 ms; ST's own library allows it 100.
#define FLAG_TIMEOUT_MS 100U

uint32_t clock_hz;

void clock_enable_peripherals(void) {
  RCC->AHBENR |= RCC_AHBENR_DMA1EN | RCC_AHBENR_CRCEN;
  RCC->APB2ENR = RCC_APB2ENR_AFIOEN | RCC_APB2ENR_IOPAEN | RCC_APB2ENR_IOPBEN |
                 (USES_PORT_C ? RCC_APB2ENR_IOPCEN : 0) | RCC_APB2ENR_ADC1EN | RCC_APB2ENR_SPI1EN |
                 RCC_APB2ENR_USART1EN;
  // A peripheral ignores its first accesses unless the write has reached RCC.
  (void)RCC->AHBENR;
  (void)RCC->APB2ENR;
}

static void count_milliseconds_at(uint32_t hz) {
  clock_hz = hz;
  SysTick->LOAD = hz / 1000 - 1;
  SysTick->VAL = 0;
  SysTick->CTRL = SysTick_CTRL_CLKSOURCE_Msk | SysTick_CTRL_ENABLE_Msk;
}

// Reading the flag clears it.
static bool millisecond_ended(void) {
  return SysTick->CTRL & SysTick_CTRL_COUNTFLAG_Msk;
}

void clock_wait_ms(uint32_t ms) {
  SysTick->VAL = 0;
  for (; ms > 0; ms--) {
    watchdog_feed();
    while (!millisecond_ended()) {
    }
  }
}

// Waits for a flag that the firmware can do without. False if it did not come.
static bool wait_for(const volatile uint32_t *status, uint32_t flag) {
  for (uint32_t ms = 0; ms < FLAG_TIMEOUT_MS; ms++) {
    do {
      if (*status & flag)
        return true;
    } while (!millisecond_ended());
  }
  return false;
}

// The internal oscillator stays on whatever happens: flash cannot be written without it.
bool clock_start(void) {
  count_milliseconds_at(HSI_HZ);
  RCC->CR |= RCC_CR_HSEON;
  bool has_crystal = wait_for(&RCC->CR, RCC_CR_HSERDY);
  if (!has_crystal)
    RCC->CR &= ~RCC_CR_HSEON;

  FLASH->ACR = FLASH_ACR_PRFTBE | FLASH_ACR_LATENCY_1;
  // APB1 is limited to 36 MHz and the ADC to 14.
  RCC->CFGR = RCC_CFGR_PPRE1_DIV2 | RCC_CFGR_ADCPRE_DIV6 |
              (has_crystal ? RCC_CFGR_PLLSRC | PLL_MULTIPLIER(TOP_HZ / CRYSTAL_HZ)
                           : PLL_MULTIPLIER(FALLBACK_HZ / FALLBACK_INPUT_HZ));
  RCC->CR |= RCC_CR_PLLON;
  if (!wait_for(&RCC->CR, RCC_CR_PLLRDY))
    return false;
  RCC->CFGR |= RCC_CFGR_SW_PLL;
  if (!wait_for(&RCC->CFGR, RCC_CFGR_SWS_PLL))
    return false;

  count_milliseconds_at(has_crystal ? TOP_HZ : FALLBACK_HZ);
  return has_crystal;
}
