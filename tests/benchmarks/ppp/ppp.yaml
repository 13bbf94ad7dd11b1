machine: Ppp
doc: >
  The option negotiation automaton of RFC 1661, section 4.1, without its restart, passive and crossed
  options. An event that the RFC calls illegal is not taken.
include: ppp/link.h
extern: [link_send, link_layer, CONFIGURE_REQUEST, CONFIGURE_ACK, CONFIGURE_NAK, TERMINATE_REQUEST,
         TERMINATE_ACK, CODE_REJECT, ECHO_REPLY, LAYER_UP, LAYER_DOWN, LAYER_STARTED, LAYER_FINISHED,
         MAX_RESTARTS]
data: uint8_t restarts
events: [up, down, open, close, to_plus, to_minus, rcr_plus, rcr_minus, rca, rcn, rtr, rta, ruc,
         rxj_plus, rxj_minus, rxr]

functions:
  void tlu(): link_layer(LAYER_UP)
  void tld(): link_layer(LAYER_DOWN)
  void tls(): link_layer(LAYER_STARTED)
  void tlf(): link_layer(LAYER_FINISHED)
  void irc(): restarts = MAX_RESTARTS
  void zrc(): restarts = 0
  void scr(): link_send(CONFIGURE_REQUEST, restarts--)
  void sca(): link_send(CONFIGURE_ACK, restarts)
  void scn(): link_send(CONFIGURE_NAK, restarts)
  void str(): link_send(TERMINATE_REQUEST, restarts--)
  void sta(): link_send(TERMINATE_ACK, restarts)
  void scj(): link_send(CODE_REJECT, restarts)
  void ser(): link_send(ECHO_REPLY, restarts)

states:
  Initial:
    transitions:
      - {on: up, to: Closed}
      - {on: open, do: tls(), to: Starting}
      - {on: close}
  Starting:
    transitions:
      - {on: up, do: irc(); scr(), to: ReqSent}
      - {on: open}
      - {on: close, do: tlf(), to: Initial}
  Closed:
    transitions:
      - {on: down, to: Initial}
      - {on: open, do: irc(); scr(), to: ReqSent}
      - {on: [close, rta, rxj_plus, rxr]}
      - {on: [rcr_plus, rcr_minus, rca, rcn, rtr], do: sta()}
      - {on: ruc, do: scj()}
      - {on: rxj_minus, do: tlf()}
  Stopped:
    transitions:
      - {on: down, do: tls(), to: Starting}
      - {on: [open, rta, rxj_plus, rxr]}
      - {on: close, to: Closed}
      - {on: rcr_plus, do: irc(); scr(); sca(), to: AckSent}
      - {on: rcr_minus, do: irc(); scr(); scn(), to: ReqSent}
      - {on: [rca, rcn, rtr], do: sta()}
      - {on: ruc, do: scj()}
      - {on: rxj_minus, do: tlf()}
  Closing:
    transitions:
      - {on: down, to: Initial}
      - {on: open, to: Stopping}
      - {on: [close, rcr_plus, rcr_minus, rca, rcn, rxj_plus, rxr]}
      - {on: to_plus, do: str()}
      - {on: [to_minus, rta, rxj_minus], do: tlf(), to: Closed}
      - {on: rtr, do: sta()}
      - {on: ruc, do: scj()}
  Stopping:
    transitions:
      - {on: down, to: Starting}
      - {on: [open, rcr_plus, rcr_minus, rca, rcn, rxj_plus, rxr]}
      - {on: close, to: Closing}
      - {on: to_plus, do: str()}
      - {on: [to_minus, rta, rxj_minus], do: tlf(), to: Stopped}
      - {on: rtr, do: sta()}
      - {on: ruc, do: scj()}
  ReqSent:
    transitions:
      - {on: down, to: Starting}
      - {on: [open, rta, rxj_plus, rxr]}
      - {on: close, do: irc(); str(), to: Closing}
      - {on: to_plus, do: scr()}
      - {on: [to_minus, rxj_minus], do: tlf(), to: Stopped}
      - {on: rcr_plus, do: sca(), to: AckSent}
      - {on: rcr_minus, do: scn()}
      - {on: rca, do: irc(), to: AckRcvd}
      - {on: rcn, do: irc(); scr()}
      - {on: rtr, do: sta()}
      - {on: ruc, do: scj()}
  AckRcvd:
    transitions:
      - {on: down, to: Starting}
      - {on: [open, rxr]}
      - {on: close, do: irc(); str(), to: Closing}
      - {on: [to_plus, rca, rcn], do: scr(), to: ReqSent}
      - {on: [to_minus, rxj_minus], do: tlf(), to: Stopped}
      - {on: rcr_plus, do: sca(); tlu(), to: Opened}
      - {on: rcr_minus, do: scn()}
      - {on: rtr, do: sta(), to: ReqSent}
      - {on: [rta, rxj_plus], to: ReqSent}
      - {on: ruc, do: scj()}
  AckSent:
    transitions:
      - {on: down, to: Starting}
      - {on: [open, rta, rxj_plus, rxr]}
      - {on: close, do: irc(); str(), to: Closing}
      - {on: to_plus, do: scr()}
      - {on: [to_minus, rxj_minus], do: tlf(), to: Stopped}
      - {on: rcr_plus, do: sca()}
      - {on: rcr_minus, do: scn(), to: ReqSent}
      - {on: rca, do: irc(); tlu(), to: Opened}
      - {on: rcn, do: irc(); scr()}
      - {on: rtr, do: sta(), to: ReqSent}
      - {on: ruc, do: scj()}
  Opened:
    transitions:
      - {on: down, do: tld(), to: Starting}
      - {on: [open, rxj_plus]}
      - {on: close, do: tld(); irc(); str(), to: Closing}
      - {on: rcr_plus, do: tld(); scr(); sca(), to: AckSent}
      - {on: rcr_minus, do: tld(); scr(); scn(), to: ReqSent}
      - {on: [rca, rcn, rta], do: tld(); scr(), to: ReqSent}
      - {on: rtr, do: tld(); zrc(); sta(), to: Stopping}
      - {on: ruc, do: scj()}
      - {on: rxj_minus, do: tld(); irc(); str(), to: Stopping}
      - {on: rxr, do: ser()}
