// The addresses and bits that the model knows, under ST's and Arm's names. They are written
// independently of the firmware's header; tests compare both with the makers' definitions.

export const BASE = {
  FLASHSIZE: 0x1ffff7e0,
  OB: 0x1ffff800,
  IWDG: 0x40003000,
  AFIO: 0x40010000,
  GPIOA: 0x40010800,
  GPIOB: 0x40010c00,
  GPIOC: 0x40011000,
  ADC1: 0x40012400,
  SPI1: 0x40013000,
  USART1: 0x40013800,
  DMA1_Channel3: 0x40020030,
  DMA1_Channel4: 0x40020044,
  DMA1_Channel5: 0x40020058,
  RCC: 0x40021000,
  FLASH_R: 0x40022000,
  CRC: 0x40023000,
  SysTick: 0xe000e010,
  SCB: 0xe000ed00,
  CoreDebug: 0xe000edf0,
  DBGMCU: 0xe0042000,
} as const;

// prettier-ignore
export const OFFSETS = {
  ADC: { SR: 0x00, CR2: 0x08, SMPR2: 0x10, SQR3: 0x34, DR: 0x4c },
  AFIO: { MAPR: 0x04 },
  CRC: { DR: 0x00, CR: 0x08 },
  DBGMCU: { IDCODE: 0x00, CR: 0x04 },
  DMA_Channel: { CCR: 0x00, CNDTR: 0x04, CPAR: 0x08, CMAR: 0x0c },
  FLASH: { ACR: 0x00, KEYR: 0x04, OPTKEYR: 0x08, SR: 0x0c, CR: 0x10, AR: 0x14, OBR: 0x1c, WRPR: 0x20 },
  GPIO: { CRL: 0x00, CRH: 0x04, IDR: 0x08, ODR: 0x0c, BSRR: 0x10, BRR: 0x14 },
  IWDG: { KR: 0x00, PR: 0x04, RLR: 0x08 },
  RCC: { CR: 0x00, CFGR: 0x04, AHBENR: 0x14, APB2ENR: 0x18, CSR: 0x24 },
  SPI: { CR1: 0x00, CR2: 0x04, SR: 0x08, DR: 0x0c },
  USART: { SR: 0x00, DR: 0x04, BRR: 0x08, CR1: 0x0c, CR3: 0x14 },
  SysTick: { CTRL: 0x00, LOAD: 0x04, VAL: 0x08 },
  SCB: { CPUID: 0x00, VTOR: 0x08, AIRCR: 0x0c, CCR: 0x14, CFSR: 0x28, DFSR: 0x30 },
  CoreDebug: { DHCSR: 0x00, DCRSR: 0x04, DCRDR: 0x08, DEMCR: 0x0c },
} as const;

export const ADC = {
  SR_EOC: 1 << 1,
  CR2_ADON: 1 << 0,
  CR2_CAL: 1 << 2,
  CR2_RSTCAL: 1 << 3,
  SQR3_SQ1: 0x1f,
} as const;

export const AFIO = {
  MAPR_USART1_REMAP: 1 << 2,
  MAPR_SWJ_CFG: 7 << 24,
  MAPR_SWJ_CFG_NOJNTRST: 1 << 24,
  MAPR_SWJ_CFG_JTAGDISABLE: 2 << 24,
} as const;

export const CRC = { CR_RESET: 1 << 0 } as const;

export const DBGMCU = {
  CR_DBG_SLEEP: 1 << 0,
  CR_DBG_STOP: 1 << 1,
  CR_DBG_STANDBY: 1 << 2,
  CR_DBG_IWDG_STOP: 1 << 8,
  CR_DBG_WWDG_STOP: 1 << 9,
} as const;

export const DMA = { CCR_EN: 1 << 0, CCR_DIR: 1 << 4, CCR_CIRC: 1 << 5, CCR_MINC: 1 << 7 } as const;

export const FLASH = {
  ACR_LATENCY: 7,
  ACR_PRFTBE: 1 << 4,
  ACR_PRFTBS: 1 << 5,
  KEY1: 0x45670123,
  KEY2: 0xcdef89ab,
  SR_BSY: 1 << 0,
  SR_PGERR: 1 << 2,
  SR_WRPRTERR: 1 << 4,
  SR_EOP: 1 << 5,
  CR_PG: 1 << 0,
  CR_PER: 1 << 1,
  CR_OPTPG: 1 << 4,
  CR_OPTER: 1 << 5,
  CR_STRT: 1 << 6,
  CR_LOCK: 1 << 7,
  CR_OPTWRE: 1 << 9,
  OBR_RDPRT: 1 << 1,
} as const;

export const RCC = {
  CR_HSION: 1 << 0,
  CR_HSIRDY: 1 << 1,
  CR_HSEON: 1 << 16,
  CR_HSERDY: 1 << 17,
  CR_PLLON: 1 << 24,
  CR_PLLRDY: 1 << 25,
  CFGR_SW: 3,
  CFGR_SWS: 3 << 2,
  CFGR_PPRE1: 7 << 8,
  CFGR_PPRE2: 7 << 11,
  CFGR_ADCPRE: 3 << 14,
  CFGR_PLLSRC: 1 << 16,
  CFGR_PLLMULL: 15 << 18,
  AHBENR_DMA1EN: 1 << 0,
  AHBENR_SRAMEN: 1 << 2,
  AHBENR_FLITFEN: 1 << 4,
  AHBENR_CRCEN: 1 << 6,
  APB2ENR_AFIOEN: 1 << 0,
  APB2ENR_IOPAEN: 1 << 2,
  APB2ENR_IOPBEN: 1 << 3,
  APB2ENR_IOPCEN: 1 << 4,
  APB2ENR_ADC1EN: 1 << 9,
  APB2ENR_SPI1EN: 1 << 12,
  APB2ENR_USART1EN: 1 << 14,
  CSR_RMVF: 1 << 24,
  CSR_PINRSTF: 1 << 26,
  CSR_PORRSTF: 1 << 27,
  CSR_SFTRSTF: 1 << 28,
  CSR_IWDGRSTF: 1 << 29,
} as const;

export const SPI = {
  CR1_CPHA: 1 << 0,
  CR1_CPOL: 1 << 1,
  CR1_MSTR: 1 << 2,
  CR1_BR: 7 << 3,
  CR1_SPE: 1 << 6,
  CR1_LSBFIRST: 1 << 7,
  CR1_SSI: 1 << 8,
  CR1_SSM: 1 << 9,
  CR2_TXDMAEN: 1 << 1,
  SR_TXE: 1 << 1,
  SR_BSY: 1 << 7,
} as const;

export const USART = {
  SR_ORE: 1 << 3,
  SR_RXNE: 1 << 5,
  SR_TC: 1 << 6,
  SR_TXE: 1 << 7,
  CR1_RE: 1 << 2,
  CR1_TE: 1 << 3,
  CR1_UE: 1 << 13,
  CR3_DMAR: 1 << 6,
  CR3_DMAT: 1 << 7,
} as const;

export const SysTick = {
  CTRL_ENABLE: 1 << 0,
  CTRL_TICKINT: 1 << 1,
  CTRL_CLKSOURCE: 1 << 2,
  CTRL_COUNTFLAG: 1 << 16,
  LOAD_RELOAD: 0xffffff,
} as const;

export const SCB = {
  AIRCR_SYSRESETREQ: 1 << 2,
  AIRCR_VECTKEY: 0xffff0000,
  CCR_STKALIGN: 1 << 9,
  CFSR_IACCVIOL: 1 << 0,
  CFSR_PRECISERR: 1 << 9,
  CFSR_UNDEFINSTR: 1 << 16,
  CFSR_INVSTATE: 1 << 17,
  CFSR_UNALIGNED: 1 << 24,
  DFSR_HALTED: 1 << 0,
  DFSR_BKPT: 1 << 1,
  DFSR_VCATCH: 1 << 3,
} as const;

export const CoreDebug = {
  DHCSR_C_DEBUGEN: 1 << 0,
  DHCSR_C_HALT: 1 << 1,
  DHCSR_C_MASKINTS: 1 << 3,
  DHCSR_S_REGRDY: 1 << 16,
  DHCSR_S_HALT: 1 << 17,
  DHCSR_S_LOCKUP: 1 << 19,
  DHCSR_S_RETIRE_ST: 1 << 24,
  DHCSR_S_RESET_ST: 1 << 25,
  DHCSR_DBGKEY: 0xffff0000,
  DCRSR_REGSEL: 0x1f,
  DCRSR_REGWnR: 1 << 16,
  DEMCR_VC_CORERESET: 1 << 0,
  DEMCR_TRCENA: 1 << 24,
} as const;

/** The number in a register's field. */
export function field(value: number, mask: number): number {
  return (value & mask) >>> (31 - Math.clz32(mask & -mask));
}
