#include "uart.h"

#include "nrf51.h"

#define UART_ON 4U
#define BAUD_115200 0x01D7E000U

void uart_start(void)
{
    GPIO[GPIO_OUTSET] = 1U << UART_TX_PIN;
    GPIO[GPIO_DIRSET] = 1U << UART_TX_PIN;
    UART[UART_PSELTXD] = UART_TX_PIN;
    UART[UART_BAUDRATE] = BAUD_115200;
    UART[UART_ENABLE] = UART_ON;
    UART[UART_STARTTX] = 1;
}

void uart_send(const char *text)
{
    for (; *text; text++) {
        UART[UART_TXDRDY] = 0;
        UART[UART_TXD] = (uint8_t)*text;
        while (!UART[UART_TXDRDY]) {
        }
    }
}

void uart_report(uint32_t number, const char *text)
{
    char digits[sizeof "4294967295"];
    char *first = &digits[sizeof digits - 1];
    *first = '\0';
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    uart_send(first);
    uart_send(text);
    uart_send("\r\n");
}
