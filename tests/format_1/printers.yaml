# Printers measured with `pnp calibrate`, in millimetres. Builds use the last one.
# pnp rewrites this file, and keeps no comments but these.
format: 1
printers:
  - name: "inkjet"
    paper: "a4"
    flip: "long"
    x: 0.5
    y: -0.75
    across: 119.5
    down: 150.0
