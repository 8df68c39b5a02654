"""Soft tokens: a projector turns a game's payoffs into embeddings, which a frozen chat model reads in their place."""
