"""The careful model: the default network answers, and a large transformer is asked where it matters."""
