doc: Brings a cellular modem online. Each command is tried three times, at doubling waits.
clock: ms
events: [ok, error, dropped]
calls:
  - void write_line(const char *text)
  - void power(bool is_on)

templates:
  Command(text, wait = 300ms):
    data: int tries
    enter: write_line(text)
    on: ok
    transitions:
      - every: wait << tries
        if: ++tries < 3
        do: write_line(text)
        else: Resting

states:
  Connecting:
    enter: power(true)
    sequence:
      - use: Command("AT")
      - use: Command("ATE0")
      - use: Command("AT+CMEE=1")
      - use: Command("AT+CFUN=1", wait = 10s)
      - use: Command("AT+CPIN?", wait = 5s)
      - use: Command("AT+CREG=1")
      - use: Command("AT+COPS=0", wait = 60s)
      - use: Command("AT+CSQ")
      - use: Command("AT+CGATT=1", wait = 10s)
      - use: Command("AT+CGDCONT=1,\"IP\",\"internet\"")
      - use: Command("AT+CGACT=1,1", wait = 30s)
      - use: Command("AT+CGPADDR=1")
    transitions:
      - done: Connecting
        to: Online
      - on: error
        to: Resting
  Online:
    show: connected
    transitions:
      - on: dropped
        to: Connecting
  Resting:
    enter: power(false)
    transitions:
      - after: 30s
        to: Connecting
