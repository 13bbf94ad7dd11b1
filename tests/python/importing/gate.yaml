machine: Gate
doc: A car park's gate

inputs:
  - bool ticket_is_paid  # ticket is paid
  - int current
  - bool loop_detects_a_car  # loop detects a car

data:
  - int cars

events:
  - ticket_inserted  # ticket inserted

calls:
  - void raise_the_barrier()  # Raise the barrier
  - void show_the_price()  # Show the price
  - void lower_the_barrier()  # Lower the barrier

states:
  Closed:  # Waiting for a car
    transitions:
      - on: ticket_inserted
        if: ticket_is_paid
        do: raise_the_barrier()
        to: Open
        else:
          do: show_the_price()
          to: Closed

  Stuck:
    doc: The motor draws too much current.

  Open:
    enter: cars++
    transitions:
      - done: Open
        do: lower_the_barrier()
        to: Closed
      - when: current > 12
        to: Stuck
    states:
      Empty:
        transitions:
          - when: loop_detects_a_car
            to: Passing
      Passing:
        transitions:
          - after: 2s
            to: OpenDone
      OpenDone:
        final: true
