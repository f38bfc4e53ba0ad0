// A small correct program for the ST7735 board. It shares nothing with the firmware, and the tests
// make it wrong by replacing one piece of its text at a time.
#include <stdint.h>

#define REG(address) (*(volatile uint32_t *)(address))
#define RCC_CR REG(0x40021000)
#define RCC_CFGR REG(0x40021004)
#define RCC_AHBENR REG(0x40021014)
#define RCC_APB2ENR REG(0x40021018)
#define RCC_CSR REG(0x40021024)
#define FLASH_ACR REG(0x40022000)
#define FLASH_KEYR REG(0x40022004)
#define FLASH_SR REG(0x4002200C)
#define FLASH_CR REG(0x40022010)
#define FLASH_AR REG(0x40022014)
#define AFIO_MAPR REG(0x40010004)
#define GPIOA_CRL REG(0x40010800)
#define GPIOA_CRH REG(0x40010804)
#define GPIOA_IDR REG(0x40010808)
#define GPIOA_ODR REG(0x4001080C)
#define GPIOB_CRL REG(0x40010C00)
#define GPIOB_CRH REG(0x40010C04)
#define GPIOB_IDR REG(0x40010C08)
#define GPIOB_ODR REG(0x40010C0C)
#define GPIOB_BSRR REG(0x40010C10)
#define GPIOB_BRR REG(0x40010C14)
#define SPI_CR1 REG(0x40013000)
#define SPI_CR2 REG(0x40013004)
#define SPI_SR REG(0x40013008)
#define SPI_DR REG(0x4001300C)
#define DMA_CCR REG(0x40020030)
#define DMA_CNDTR REG(0x40020034)
#define DMA_CPAR REG(0x40020038)
#define DMA_CMAR REG(0x4002003C)
#define USART_SR REG(0x40013800)
#define USART_DR REG(0x40013804)
#define USART_BRR REG(0x40013808)
#define USART_CR1 REG(0x4001380C)
#define ADC_SR REG(0x40012400)
#define ADC_CR2 REG(0x40012408)
#define ADC_SQR3 REG(0x40012434)
#define ADC_DR REG(0x4001244C)
#define IWDG_KR REG(0x40003000)
#define IWDG_PR REG(0x40003004)
#define SYST_CTRL REG(0xE000E010)
#define SYST_LOAD REG(0xE000E014)
#define SYST_VAL REG(0xE000E018)
#define SCB_VTOR REG(0xE000ED08)
#define SCB_AIRCR REG(0xE000ED0C)
#define SCB_CFSR REG(0xE000ED28)

#define SAVE_PAGE ((volatile uint16_t *)0x08007800)
#define IN_RAM __attribute__((section(".ram_code"), noinline, long_call))
#define AWAIT(condition) while (!(condition))

enum { LED1 = 1 << 9, RESET = 1 << 10, DC = 1 << 11, CS = 1 << 12, BACKLIGHT = 1 << 13 };

volatile uint32_t ticks, levels, result, fault_status;
__attribute__((section(".noinit"))) volatile uint32_t kept;
uint8_t pixels[] = {0xF8, 0x00, 0x07, 0xE0, 0x00, 0x1F, 0x84, 0x10}; // red, green, blue, grey

IN_RAM static void on_tick(void) {
  ticks++;
}

static void on_fault(void) {
  fault_status = SCB_CFSR;
  AWAIT(0);
}

static void wait_ms(uint32_t ms) {
  const uint32_t start = ticks;
  AWAIT(ticks - start > ms);
}

static void start_clock(void) {
  RCC_CR |= 1 << 16;
  AWAIT(RCC_CR & 1 << 17);
  FLASH_ACR = 0x12;
  RCC_CFGR = 0x1D8400; // the crystal times 9; APB1 at a half and the ADC at a sixth
  RCC_CR |= 1 << 24;
  AWAIT(RCC_CR & 1 << 25);
  RCC_CFGR |= 2;
  SYST_LOAD = 71999;
  SYST_VAL = 0;
  SYST_CTRL = 7;
}

static void start_pins(void) {
  RCC_APB2ENR = 0x520D;
  RCC_AHBENR |= 1;
  AFIO_MAPR = 0x02000004;
  GPIOA_ODR = 0x8300;
  GPIOB_ODR = 0xC338 | RESET | CS;
  GPIOA_CRL = 0xB4B40000;
  GPIOA_CRH = 0x84444488;
  GPIOB_CRL = 0x4A888444;
  GPIOB_CRH = 0x88333322;
}

static void finish_spi(void) {
  AWAIT(SPI_SR & 2);
  AWAIT(!(SPI_SR & 0x80));
}

static void send(uint32_t byte) {
  AWAIT(SPI_SR & 0x02);
  SPI_DR = byte;
}

// The parameters are the last `count` bytes of the word.
static void command(uint8_t code, int count, uint32_t parameters) {
  finish_spi();
  GPIOB_BRR = DC | CS;
  send(code);
  finish_spi();
  GPIOB_BSRR = DC;
  while (count-- > 0)
    send(parameters >> 8 * count & 0xFF);
}

static void send_by_dma(const uint8_t *bytes, uint32_t count, uint32_t increment) {
  DMA_CCR = 0;
  DMA_CPAR = (uint32_t)&SPI_DR;
  DMA_CMAR = (uint32_t)bytes;
  DMA_CNDTR = count;
  DMA_CCR = 0x11 | increment << 7;
  AWAIT(DMA_CNDTR == 0);
}

static void draw(void) {
  static const uint8_t black = 0;
  SPI_CR1 = 0x354;
  SPI_CR2 = 2;
  GPIOB_BRR = RESET;
  wait_ms(1);
  GPIOB_BSRR = RESET;
  wait_ms(120);
  command(0x11, 0, 0);
  wait_ms(121);
  command(0x36, 1, 0xC0);
  command(0x3A, 1, 0x05);
  command(0x2C, 0, 0);
  send_by_dma(&black, 132 * 162 * 2, 0);
  command(0x2A, 4, 0x00020003);
  command(0x2B, 4, 0x00010002);
  command(0x2C, 0, 0);
  send_by_dma(pixels, sizeof pixels, 1);
  command(0x29, 0, 0);
  GPIOB_BSRR = BACKLIGHT;
}

static void greet(void) {
  USART_BRR = 625;
  USART_CR1 = 0x2008;
  for (const char *text = "hello"; *text; text++) {
    AWAIT(USART_SR & 0x80);
    USART_DR = (uint8_t)*text;
  }
}

static uint32_t read_joystick(void) {
  ADC_SQR3 = 3;
  ADC_CR2 = 1;
  AWAIT(ADC_SR & 2);
  return ADC_DR;
}

IN_RAM static void erase(void) {
  FLASH_CR = 2;
  FLASH_AR = (uint32_t)SAVE_PAGE;
  FLASH_CR = 0x42;
  AWAIT(!(FLASH_SR & 1));
}

IN_RAM static void program(int index, uint16_t value) {
  FLASH_CR = 1;
  SAVE_PAGE[index] = value;
  AWAIT((FLASH_SR & 1) == 0);
}

static void save(void) {
  FLASH_KEYR = 0x45670123;
  FLASH_KEYR = 0xCDEF89AB;
  erase();
  program(0, 0x1234);
  program(1, 0x0000);
  FLASH_CR = 0x80;
}

__attribute__((noinline)) static void idle(void) {
  GPIOB_BRR = LED1;
  for (;;) {
    IWDG_KR = 0xAAAA;
    levels = (GPIOA_IDR & 0x8300) | (GPIOB_IDR & 0xC038) << 16;
  }
}

void reset(void) {
  extern uint32_t data_end[];
  for (uint32_t at = 0; 0x20000000 + at < (uint32_t)data_end; at += 4)
    REG(0x20000000 + at) = REG(0x08000000 + at);
  SCB_VTOR = 0x20000000;
  IWDG_KR = 0xCCCC;
  IWDG_KR = 0x5555;
  IWDG_PR = 2;
  IWDG_KR = 0xAAAA;
  start_clock();
  start_pins();
  ADC_CR2 = 1; // powers it up
  draw();
  greet();
  result = read_joystick();
  save();
  idle();
}

typedef void (*Handler)(void);
__attribute__((section(".vectors"), used))
Handler vectors[16] = {(Handler)0x20002800, reset, [3] = on_fault, [15] = on_tick};
