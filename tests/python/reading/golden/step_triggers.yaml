events: key
sequence:
  - {after: 3s, on: key}
