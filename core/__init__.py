"""Models, text handling and metrics. No Streamlit, no SQL and no network."""

__version__ = "0.1.0"
