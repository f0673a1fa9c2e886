"""What ships with Relata: trained weights, recorded results and the source manifest."""

from pathlib import Path

FOLDER = Path(__file__).parent
