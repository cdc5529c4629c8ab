"""The tree alone, for zooming and selecting, and the image of a large one."""
