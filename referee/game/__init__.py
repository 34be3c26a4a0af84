"""The core: seats, inputs, phases, draws and letters. It knows no day, night or role."""
