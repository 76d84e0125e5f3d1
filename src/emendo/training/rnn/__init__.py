"""Training `rnn`."""
