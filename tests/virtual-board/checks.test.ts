import { describe, expect, test } from "vitest";
import { RDC_CONTROLLER_ST7789 } from "../../boards/rdc-controller.ts";
import { Violation } from "../../sim/board/violation.ts";
import { after, atEnd, compile, type Edit, receiveByDma, started, without } from "./program.ts";
import { sampleOf } from "../support/sweep.ts";

const enables = (bits: string): Edit => ["RCC_APB2ENR = 0x520D", `RCC_APB2ENR = ${bits}`];
const cfgr = (value: string): Edit => ["0x1D8400", value];
const spiCr1 = (value: string): Edit => ["0x354", value];
const inFlight = (code: string): Edit => after("DMA_CCR = 0x11 | increment << 7;", code);

// prettier-ignore
const MISTAKES: Record<string, [mistake: string, message: string, ...edits: Edit[]][]> = {
  clocks: [
    ["AFIO unclocked", "the clock of AFIO is off", enables("0x520C")],
    ["port A unclocked", "the clock of GPIOA is off", enables("0x5209")],
    ["port B unclocked", "the clock of GPIOB is off", enables("0x5205")],
    ["ADC unclocked", "the clock of ADC1 is off", enables("0x500D")],
    ["SPI unclocked", "the clock of SPI1 is off", enables("0x420D")],
    ["UART unclocked", "the clock of USART1 is off", enables("0x120D")],
    ["DMA unclocked", "the clock of DMA1_Channel3 is off", without("RCC_AHBENR |= 1;")],
    ["CRC unclocked", "the clock of CRC is off", atEnd("REG(0x40023000) = 1;")],
    ["one wait state", "Flash needs 2 wait states at 72 MHz, not 1", ["ACR = 0x12", "ACR = 0x11"]],
    ["wait states taken away", "Flash needs 2 wait states", atEnd("FLASH_ACR = 0x10;")],
    ["no prefetch", "prefetch is switched off", ["ACR = 0x12", "ACR = 0x02"]],
    ["APB1 undivided", "APB1 is too fast: 72 MHz", cfgr("0x1D8000")],
    ["PLL times 10", "system clock is too fast: 80 MHz", cfgr("0x218400")],
    ["ADC at a quarter", "ADC clock is too fast: 18 MHz", cfgr("0x1D4400")],
    ["no wait for the crystal", "PLL's input is not running", without("AWAIT(RCC_CR & 1 << 17);")],
    ["no wait for the PLL", "source is not ready", without("AWAIT(RCC_CR & 1 << 25);")],
    ["PLL changed while on", "PLL is set up while it is on", atEnd("RCC_CFGR ^= 1 << 18;")],
  ],
  pins: [
    ["JTAG left on", "Button8 (PA15) is still on JTAG", ["0x02000004", "0x00000004"]],
    ["only NJTRST freed", "is still on JTAG", ["0x02000004", "0x01000004"]],
    ["SWD off", "SWD is disabled", ["0x02000004", "0x04000004"]],
    ["MAPR read back", "reads back undefined", ["AFIO_MAPR =", "AFIO_MAPR |="]],
    ["a floating button", "Button1 (PA9) is floating, not pulled up", ["0x84444488", "0x84444448"]],
    ["a pulled-down button", "Button2 (PA8) is pulled down", ["ODR = 0x8300", "ODR = 0x8200"]],
    ["a driven button", "PA9 is driven", ["0x84444488", "0x84444428"]],
    ["an early reading", "within 20 ms", after("  start_pins();", "wait_ms(5); levels = GPIOB_IDR;")],
    ["SPI clock as GPIO", "TFT clock (PA5) is output, not alternate", ["0xB4B40000", "0xB4340000"]],
    ["SPI data at 2 MHz", "TFT data (PA7) is too slow for 9 MHz", ["0xB4B40000", "0xA4B40000"]],
    ["D/C as an input", "TFT D/C (PB11) is floating", ["0x88333322", "0x88334322"]],
    ["CS open-drain", "TFT CS (PB12) is open-drain", ["0x88333322", "0x88373322"]],
    ["reset as an input", "TFT reset (PB10) is floating", ["0x88333322", "0x88333422"]],
    ["TX as GPIO", "UART TX (PB6) is output", ["0x4A888444", "0x42888444"]],
    ["a digital joystick", "(PA3) is floating, not analogue", ["0xB4B40000", "0xB4B44000"]],
    ["the joystick buttons", "GPIOC must be left alone", atEnd("RCC_APB2ENR |= 0x10; REG(0x40011004) = 0x48444444;")],
  ],
  "SPI and DMA": [
    ["18 MHz", "SPI clock is too fast: 18 MHz, past 15 MHz", spiCr1("0x34C")],
    ["mode 1", "needs SPI mode 0", spiCr1("0x355")],
    ["lowest bit first", "highest bit first", spiCr1("0x3D4")],
    ["no software NSS", "needs MSTR, SSM, SSI and SPE", spiCr1("0x054")],
    ["no wait for TXE", "SPI1_DR is written before TXE", without("AWAIT(SPI_SR & 0x02);")],
    ["no wait for BSY", "D/C changes mid-byte", without("AWAIT(!(SPI_SR & 0x80));")],
    ["D/C straight after DMA", "D/C changes mid-byte", after("AWAIT(DMA_CNDTR == 0);", "GPIOB_BRR = DC;")],
    ["CS straight after DMA", "CS changes mid-byte", after("AWAIT(DMA_CNDTR == 0);", "GPIOB_BSRR = CS;")],
    ["SPI off mid-byte", "SPI1 is set up mid-byte", after("AWAIT(DMA_CNDTR == 0);", "SPI_CR1 = 0;")],
    ["a buffer reused early", "changed while in flight", inFlight("if (increment) pixels[7] = 0;")],
    ["DMA stopped early", "is stopped or changed while in flight", inFlight("DMA_CCR = 0;")],
    ["DMA left enabled", "is set up while enabled", without("DMA_CCR = 0;")],
    ["DMA to the UART", "can only write to SPI1_DR", ["(uint32_t)&SPI_DR", "(uint32_t)&USART_DR"]],
    ["no DMA requests", "SPI1 makes no DMA requests", without("SPI_CR2 = 2;")],
    ["DMA past the end of RAM", "Unknown address", atEnd("send_by_dma((uint8_t *)0x200027FF, 2, 1);")],
  ],
  panel: [
    ["no reset", "no reset pulse", without("GPIOB_BRR = RESET;")],
    ["a short reset", "no reset pulse of 10 us", without("wait_ms(1);")],
    ["reset never released", "held in reset", without("GPIOB_BSRR = RESET;")],
    ["a short wait after reset", "120 ms after its reset", ["wait_ms(120)", "wait_ms(118)"]],
    ["a short wait after Sleep Out", "120 ms after Sleep Out", ["wait_ms(121)", "wait_ms(118)"]],
    ["never selected", "sent while CS is high", ["DC | CS;", "DC;"]],
    ["an unknown command", "command 99 is unknown", atEnd("command(0x99, 0, 0);")],
    ["too few parameters", "command 2a takes 4 bytes, not 3", ["0x2A, 4", "0x2A, 3"]],
    ["too many parameters", "command 36 takes 1 bytes, not 2", ["0x36, 1", "0x36, 2"]],
    ["a window too wide", "window 2-132 lies outside", ["0x00020003", "0x00020084"]],
    ["a window backwards", "window 3-2 lies outside", ["0x00020003", "0x00030002"]],
    ["12-bit colour", "COLMOD 3 is not modelled", ["0x3A, 1, 0x05", "0x3A, 1, 0x03"]],
  ],
  "UART, ADC and watchdog": [
    ["a divider for 64 MHz", "runs at 129496 baud", ["BRR = 625", "BRR = 556"]],
    ["no remap", "USART1 is not remapped", ["0x02000004", "0x02000000"]],
    ["no transmitter", "needs UE and TE", ["0x2008", "0x2000"]],
    ["no wait for TXE", "USART1_DR is written before TXE", without("AWAIT(USART_SR & 0x80);")],
    ["no wait for EOC", "read before EOC", without("AWAIT(ADC_SR & 2);")],
    ["a channel with no joystick", "channel 4 is no joystick axis", ["SQR3 = 3", "SQR3 = 4"]],
    ["no wait for the ADC", "before it has powered up", after("// powers it up", "\nADC_CR2 = 1;")],
    ["calibrating while off", "calibrates before it has powered up", atEnd("ADC_CR2 = 0; ADC_CR2 = 5;")],
    ["no wait for CAL", "converts during a calibration", atEnd("ADC_CR2 = 5; ADC_CR2 = 1;")],
    ["receiving into flash", "can only copy from USART1_DR to RAM", atEnd(receiveByDma("0x08000000", 4))],
    ["receiving past the end of RAM", "Unknown address", atEnd(receiveByDma("0x200027FE", 4))],
    ["a ring moved while in use", "Channel5 is set up while enabled", atEnd(`${receiveByDma("pixels", 4)} REG(0x40020064) = 0;`)],
    ["no watchdog key", "set up without its key", without("IWDG_KR = 0x5555;")],
    ["a wrong watchdog key", "is no IWDG key", ["0xCCCC", "0xCCCD"]],
  ],
  flash: [
    ["a wrong key", "wrong key sequence", ["0xCDEF89AB", "0xCDEF89AC"]],
    ["still locked", "written while it is locked", without("FLASH_KEYR = 0xCDEF89AB;")],
    ["a stray store", "written without PG set", atEnd("SAVE_PAGE[5] = 1;")],
    ["PER left set", "PER must be cleared", ["FLASH_CR = 1;", "FLASH_CR |= 1;"]],
    ["STRT with PER", "STRT is set before PER", without("FLASH_CR = 2;")],
    ["a whole word", "half-words only", ["SAVE_PAGE[index] =", "REG(SAVE_PAGE + index) ="]],
    ["no wait for BSY", "without waiting for BSY", without("AWAIT((FLASH_SR & 1) == 0);")],
    ["HSI off", "while HSI is off", after("RCC_CFGR |= 2;", "RCC_CR &= ~1u;")],
    ["the program's own page", "outside the save pages", ["0x08007800", "0x08007400"]],
  ],
  CPU: [
    ["a frame too large", "Stack overflow", atEnd("volatile char big[10100]; big[0] = 1;")],
    ["endless pushes", "Stack overflow", atEnd('for (;;) __asm__("push {r0}");')],
    ["no room for an interrupt", "Stack overflow", atEnd('__asm__("ldr sp, =stack_limit + 16; b .");')],
    ["a read past 10 KB", "Unknown address 0x20002800", atEnd("result = REG(0x20002800);")],
    ["a read past 32 KB", "Unknown address 0x08008000", atEnd("result = REG(0x08008000);")],
    ["a null pointer", "Unknown address 0x00000000", atEnd("result = 0; REG(result) = 1;")],
    ["a timer", "Unknown address 0x40000000", atEnd("REG(0x40000000) = 1;")],
    ["DBGMCU", "DBGMCU is out of reach", atEnd("result = REG(0xE0042000);")],
    ["an unknown bit", "Bits 0x00000800 of SPI1_CR1 are not modelled", spiCr1("0xB54")],
    ["an unknown read", "Reading SPI1_DR is not modelled", atEnd("result = SPI_DR;")],
    ["an unknown write", "Writing GPIOA_IDR is not modelled", atEnd("GPIOA_IDR = 0;")],
    ["a byte to a port", "whole words only", atEnd("*(volatile uint8_t *)&GPIOA_ODR = 0;")],
    ["an unaligned LDRD", "unaligned address 0x20000002", atEnd('__asm__("ldr r0, =0x20000002; ldrd r2, r3, [r0]");')],
    ["WFI", "WFI", atEnd('__asm__("wfi");')],
    ["an undefined instruction", "undefined instruction", atEnd('__asm__("udf 0");')],
    ["a Cortex-M4 instruction", "undefined instruction", atEnd('__asm__(".inst.w 0xFA80F040");')],
    ["a jump to Arm code", "even address", atEnd("((void (*)(void))0x08000100)();")],
    ["a jump to a peripheral", "where no code can be", atEnd("((void (*)(void))0xE0001001)();")],
    ["a supervisor call", "SupervisorCall is not modelled", atEnd('__asm__("svc 0");')],
    ["no SysTick handler", "SysTick vector, 0x00000000", ["[15] = on_tick", "[14] = on_tick"]],
    ["a misaligned table", "misaligned", ["SCB_VTOR = 0x20000000", "SCB_VTOR = 0x20000040"]],
    ["a reset with no key", "AIRCR is written without its key", atEnd("SCB_AIRCR = 4;")],
  ],
};

test("the correct program compiles cleanly and breaks no rule", () => {
  compile([], ["-Wall", "-Wextra", "-Wconversion", "-Werror"]);
  const board = started();
  board.run(40_000);
  expect(board.leds).toEqual([true, false]);
  expect(board.resets).toHaveLength(1);
});

describe.each(Object.entries(MISTAKES))("%s", (_, mistakes) => {
  test.each(sampleOf(mistakes, 4))("%s", (_, message, ...edits) => {
    expect(() => started(edits)).toThrow(
      expect.objectContaining({
        constructor: Violation,
        message: expect.stringContaining(message),
      }),
    );
  });
});

test("a violation says when and where it happened", () => {
  expect(() => started([["GPIOB_BRR = LED1;", "result = SPI_DR;"]])).toThrow(
    /\(at 3\d\d\.\d{3} ms, in idle, near 0x0800[0-9a-f]{4}\)\.$/,
  );
});

test("the ST7789 takes 18 MHz, but SPI1 cannot give 36", () => {
  expect(started([spiCr1("0x34C")], {}, RDC_CONTROLLER_ST7789).leds[0]).toBe(true);
  expect(() => started([spiCr1("0x344")], {}, RDC_CONTROLLER_ST7789)).toThrow("past 18 MHz");
});

test("a backlight left off makes the battery chip cut the power", () => {
  const board = started([without("GPIOB_BSRR = BACKLIGHT;")]);
  board.run(31_000);
  expect(() => board.run(1000)).toThrow("battery chip");
});

test("a fault in the fault handler locks the CPU up", () => {
  const edits = [
    atEnd('__asm__("udf 0");'),
    after("fault_status = SCB_CFSR;", '__asm__("udf 0");'),
  ];
  expect(() => started(edits, { handleFaults: true })).toThrow("locks up");
});
