"""The coach and the trainer. They know only what the player has seen.

The modules that need NumPy (advice, review, the drills) are imported when first used, so that a
game starts without waiting for them.
"""
