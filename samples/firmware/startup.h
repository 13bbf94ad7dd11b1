/* The handlers in the vector table. Any that an image does not define halts the chip. */
#ifndef STARTUP_H
#define STARTUP_H

void on_reset(void);
void on_hard_fault(void);
void on_systick(void);
void on_gpiote(void);
void on_timer0(void);
void on_timer1(void);

#endif
