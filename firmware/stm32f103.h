// The registers that this firmware uses, named as in ST's stm32f103x6.h and in RM0008.
#pragma once

#include <stdint.h>

// What Arm's core header needs to know about the chip. No peripheral interrupt is used.
typedef enum { SysTick_IRQn = -1 } IRQn_Type;
#define __CM3_REV 0x0200U
#define __MPU_PRESENT 0U
#define __NVIC_PRIO_BITS 4U
#define __Vendor_SysTickConfig 0U
#include <core_cm3.h>

typedef struct {
  volatile uint32_t CR, CFGR, CIR, APB2RSTR, APB1RSTR, AHBENR, APB2ENR, APB1ENR, BDCR, CSR;
} RCC_TypeDef;
#define RCC_BASE 0x40021000U
#define RCC ((RCC_TypeDef *)RCC_BASE)
#define RCC_CR_HSEON 0x00010000U
#define RCC_CR_HSERDY 0x00020000U
#define RCC_CR_PLLON 0x01000000U
#define RCC_CR_PLLRDY 0x02000000U
#define RCC_CFGR_SW_PLL 0x00000002U
#define RCC_CFGR_SWS_PLL 0x00000008U
#define RCC_CFGR_PPRE1_DIV2 0x00000400U
#define RCC_CFGR_ADCPRE_DIV6 0x00008000U
#define RCC_CFGR_PLLSRC 0x00010000U
#define RCC_CFGR_PLLMULL_Pos 18U
#define RCC_AHBENR_DMA1EN 0x00000001U
#define RCC_AHBENR_CRCEN 0x00000040U
#define RCC_APB2ENR_AFIOEN 0x00000001U
#define RCC_APB2ENR_IOPAEN 0x00000004U
#define RCC_APB2ENR_IOPBEN 0x00000008U
#define RCC_APB2ENR_IOPCEN 0x00000010U
#define RCC_APB2ENR_ADC1EN 0x00000200U
#define RCC_APB2ENR_SPI1EN 0x00001000U
#define RCC_APB2ENR_USART1EN 0x00004000U
#define RCC_CSR_RMVF 0x01000000U
#define RCC_CSR_PORRSTF 0x08000000U
#define RCC_CSR_SFTRSTF 0x10000000U
#define RCC_CSR_IWDGRSTF 0x20000000U

typedef struct {
  volatile uint32_t ACR, KEYR, OPTKEYR, SR, CR, AR;
} FLASH_TypeDef;
#define FLASH_R_BASE 0x40022000U
#define FLASH ((FLASH_TypeDef *)FLASH_R_BASE)
#define FLASH_ACR_LATENCY_1 0x00000002U // bit 1 of the field: two wait states
#define FLASH_ACR_PRFTBE 0x00000010U
#define FLASH_KEY1 0x45670123U
#define FLASH_KEY2 0xCDEF89ABU
#define FLASH_SR_BSY 0x00000001U
#define FLASH_SR_PGERR 0x00000004U
#define FLASH_SR_WRPRTERR 0x00000010U
#define FLASH_SR_EOP 0x00000020U
#define FLASH_CR_PG 0x00000001U
#define FLASH_CR_PER 0x00000002U
#define FLASH_CR_STRT 0x00000040U
#define FLASH_CR_LOCK 0x00000080U

typedef struct {
  volatile uint32_t EVCR, MAPR;
} AFIO_TypeDef;
#define AFIO_BASE 0x40010000U
#define AFIO ((AFIO_TypeDef *)AFIO_BASE)
#define AFIO_MAPR_USART1_REMAP 0x00000004U
#define AFIO_MAPR_SWJ_CFG_JTAGDISABLE 0x02000000U

typedef struct {
  volatile uint32_t CRL, CRH, IDR, ODR, BSRR, BRR;
} GPIO_TypeDef;
#define GPIOA_BASE 0x40010800U
#define GPIOB_BASE 0x40010C00U
#define GPIOA ((GPIO_TypeDef *)GPIOA_BASE)
#define GPIOB ((GPIO_TypeDef *)GPIOB_BASE)

typedef struct {
  volatile uint32_t CR1, CR2, SR, DR;
} SPI_TypeDef;
#define SPI1_BASE 0x40013000U
#define SPI1 ((SPI_TypeDef *)SPI1_BASE)
#define SPI_CR1_MSTR 0x00000004U
#define SPI_CR1_BR_Pos 3U
#define SPI_CR1_SPE 0x00000040U
#define SPI_CR1_SSI 0x00000100U
#define SPI_CR1_SSM 0x00000200U
#define SPI_CR2_TXDMAEN 0x00000002U
#define SPI_SR_TXE 0x00000002U
#define SPI_SR_BSY 0x00000080U

typedef struct {
  volatile uint32_t CCR, CNDTR, CPAR, CMAR;
} DMA_Channel_TypeDef;
#define DMA1_Channel3_BASE 0x40020030U
#define DMA1_Channel4_BASE 0x40020044U
#define DMA1_Channel5_BASE 0x40020058U
#define DMA1_Channel3 ((DMA_Channel_TypeDef *)DMA1_Channel3_BASE)
#define DMA1_Channel4 ((DMA_Channel_TypeDef *)DMA1_Channel4_BASE)
#define DMA1_Channel5 ((DMA_Channel_TypeDef *)DMA1_Channel5_BASE)
#define DMA_CCR_EN 0x00000001U
#define DMA_CCR_DIR 0x00000010U
#define DMA_CCR_CIRC 0x00000020U
#define DMA_CCR_MINC 0x00000080U

typedef struct {
  volatile uint32_t SR, DR, BRR, CR1, CR2, CR3;
} USART_TypeDef;
#define USART1_BASE 0x40013800U
#define USART1 ((USART_TypeDef *)USART1_BASE)
#define USART_CR1_RE 0x00000004U
#define USART_CR1_TE 0x00000008U
#define USART_CR1_UE 0x00002000U
#define USART_CR3_DMAR 0x00000040U
#define USART_CR3_DMAT 0x00000080U

typedef struct {
  volatile uint32_t SR, CR1, CR2, SMPR1, SMPR2, JOFR1, JOFR2, JOFR3, JOFR4, HTR, LTR;
  volatile uint32_t SQR1, SQR2, SQR3, JSQR, JDR1, JDR2, JDR3, JDR4, DR;
} ADC_TypeDef;
#define ADC1_BASE 0x40012400U
#define ADC1 ((ADC_TypeDef *)ADC1_BASE)
#define ADC_SR_EOC 0x00000002U
#define ADC_CR2_ADON 0x00000001U
#define ADC_CR2_CAL 0x00000004U

typedef struct {
  volatile uint32_t KR, PR;
} IWDG_TypeDef;
#define IWDG_BASE 0x40003000U
#define IWDG ((IWDG_TypeDef *)IWDG_BASE)
#define IWDG_PR_PR_1 0x00000002U // bit 1 of the field: divide by 16

typedef struct {
  volatile uint32_t DR, IDR, CR;
} CRC_TypeDef;
#define CRC_BASE 0x40023000U
#define CRC ((CRC_TypeDef *)CRC_BASE)
#define CRC_CR_RESET 0x00000001U
