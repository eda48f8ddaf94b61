"""What trainers share. Nothing that only predicts imports this."""
