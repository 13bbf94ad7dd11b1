/* Output on the micro:bit's USB serial port, at 115200 baud. */
#ifndef UART_H
#define UART_H

#include <stdint.h>

void uart_start(void);

/* Waits until the text has gone. */
void uart_send(const char *text);

/* Sends one line, the number and then the text, and waits until it has gone. */
void uart_report(uint32_t number, const char *text);

#endif
